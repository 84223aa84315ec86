import { Controller } from '@nestjs/common';
import { Answers, Calls, replayCall, type Asked, type OutboxRow } from '#bus';
import {
  eventType,
  listDeadLetters,
  notFound,
  replayDeadLetter,
  VouchError,
  type CallOutput,
  type DeadLetter,
  type Page,
  type ServiceName,
} from '#contracts';
import { Database, sql, toPage, type Sql } from '#platform';
import { andPageById } from '../filters.js';
import { allOutboxes } from './outboxes.js';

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

@Controller()
export class DeadLettersController {
  constructor(
    private readonly calls: Calls,
    private readonly database: Database,
  ) {}

  @Answers(listDeadLetters)
  async list({ input }: Asked<typeof listDeadLetters>): Promise<Page<DeadLetter>> {
    const rows = await this.find(andPageById('id', 'desc', input));
    return toPage(rows.map(present), input.limit, ({ id }) => id);
  }

  @Answers(replayDeadLetter)
  async replay({
    input: { id },
  }: Asked<typeof replayDeadLetter>): Promise<CallOutput<typeof replayDeadLetter>> {
    const [letter] = await this.find(sql`and id = ${id}`);
    if (!letter) throw notFound('dead letter');
    if (!letter.replayable) {
      throw new VouchError('conflict', 'Nothing of this message was kept, so its sender must send it again.');
    }
    await this.calls.ask(replayCall(letter.origin), { id });
    return { id, status: 'replayed' };
  }

  private async find(rest: Sql) {
    return this.database.rows<OutboxRow & { origin: ServiceName }>(
      sql`select * from ${await allOutboxes(this.database)} outbox where failed_in <> '{}' ${rest}`,
    );
  }
}
