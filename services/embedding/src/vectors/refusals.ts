import { Injectable } from '@nestjs/common';
import { v5 as derivedId } from 'uuid';
import { Outbox } from '#bus';
import { Database, Log, nameError, sql } from '#platform';

const ATTEMPTS = 4;
const LETTER = 'memory.embedded';

/** The memories that a rebuild gives up on. Each is a dead letter, and holds back neither the rest nor the switch. */
@Injectable()
export class Refusals {
  private readonly failures = new Map<string, number>();
  private hasForgiven = false;

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly log: Log,
  ) {}

  async note(id: string, model: string, error: unknown): Promise<void> {
    const attempt = 1 + (this.failures.get(id) ?? 0);
    this.log.error('A memory could not be embedded again', error, { memory_id: id, attempt });
    this.failures.set(id, attempt);
    if (attempt < ATTEMPTS) return;
    const workspace = await this.database.first<{ id: string; slug: string }>(
      sql`select workspace_id as id, workspace_slug as slug from governance.published_memories where id = ${id}`,
    );
    if (workspace) {
      const reason = nameError(error);
      await this.outbox.refuse({
        id: derivedId('refused', id),
        name: LETTER,
        reason,
        workspace,
        targetId: id,
      });
    }
    await this.database.run(
      sql`update embedding.vectors set refused_by = ${model} where memory_id = ${id} and model <> ${model}`,
    );
    this.failures.delete(id);
  }

  /** A replica that starts tries them all again: the operator may have mended the cause. */
  async forgiveOnce(): Promise<void> {
    if (this.hasForgiven) return;
    await this.database.run(sql`
      with letters as (delete from ${this.outbox.table} where name = ${LETTER} and event is null)
      update embedding.vectors set refused_by = null where refused_by is not null`);
    this.hasForgiven = true;
  }
}
