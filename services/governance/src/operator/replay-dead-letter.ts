import { Calls, replayCall } from '#bus';
import { notFound, VouchError } from '#contracts';
import { Database, sql } from '#platform';
import type { RequestTo } from '../shared/index.js';
import { findDeadLetters } from './outboxes.js';

export async function replayDeadLetter(
  database: Database,
  calls: Calls,
  { input }: RequestTo<'replayDeadLetter'>,
) {
  const [letter] = await findDeadLetters(database, sql`and id = ${input.id}`);
  if (!letter) throw notFound('dead letter');
  if (!letter.replayable)
    throw new VouchError('conflict', 'Nothing of this message was kept, so its sender must send it again.');
  await calls.ask(replayCall(letter.origin), input);
  return { id: letter.id, status: 'replayed' as const };
}
