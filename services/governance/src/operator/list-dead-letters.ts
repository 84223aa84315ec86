import type { OutboxRow } from '#bus';
import { DeadLetter, eventType, Id } from '#contracts';
import { Database, decodeCursor, empty, sql, toPage } from '#platform';
import type { RequestTo } from '../shared/index.js';
import { findDeadLetters } from './outboxes.js';

const present = (row: OutboxRow): DeadLetter => ({
  id: row.id,
  workspace: row.workspace_slug,
  type: eventType(row.name),
  target_id: row.target_id,
  service: row.failed_in.join(', '),
  reason: row.failure ?? '',
  replayable: row.replayable,
  created_at: row.created_at.toISOString(),
});

export async function listDeadLetters(database: Database, { input }: RequestTo<'listDeadLetters'>) {
  const last = decodeCursor(Id, input.cursor);
  const page = sql`${last ? sql`and id < ${last}` : empty} order by id desc limit ${input.limit + 1}`;
  return toPage((await findDeadLetters(database, page)).map(present), input.limit, ({ id }) => id);
}
