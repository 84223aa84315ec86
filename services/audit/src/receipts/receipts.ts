import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import type { DomainEvent } from '#contracts';
import { Chores, Database, Settings, sql, type Sql } from '#platform';
import { auditSettings } from '../settings.js';

const HOUR_MS = 3_600_000;
const DELETED_AT_ONCE = 5000;

/** One row for each memory of each recall. They expire, so they stay outside the chain. */
@Injectable()
export class Receipts implements OnApplicationBootstrap {
  /** The time before which a receipt has expired. */
  readonly keptSince: Sql;

  constructor(
    private readonly database: Database,
    private readonly chores: Chores,
    settings: Settings,
  ) {
    this.keptSince = sql`now() - make_interval(days => ${settings.read(auditSettings).VOUCH_RECEIPT_DAYS})`;
  }

  onApplicationBootstrap(): void {
    this.chores.every(HOUR_MS, 'expire receipts', () => this.expire());
  }

  async keep(recalls: DomainEvent<'recall.served'>[]): Promise<void> {
    const rows = recalls.flatMap(({ id, at, workspace, actor, data }) =>
      data.memories.map((memory) => ({
        memory_id: memory.id,
        at,
        id,
        workspace_id: workspace.id,
        version: memory.version,
        via: data.via,
        person_id: actor.person_id,
        key_id: actor.kind === 'key' ? actor.id : null,
        session_id: data.session_id,
      })),
    );
    if (rows.length === 0) return;
    await this.database.run(sql`
      insert into audit.receipts
      select * from json_populate_recordset(null::audit.receipts, ${JSON.stringify(rows)}::json)
      on conflict do nothing`);
  }

  private async expire(): Promise<boolean> {
    const deleted = await this.database.run(sql`
      delete from audit.receipts where ctid = any(array(
        select ctid from audit.receipts where at < ${this.keptSince} limit ${DELETED_AT_ONCE} for update skip locked))`);
    return deleted === DELETED_AT_ONCE;
  }
}
