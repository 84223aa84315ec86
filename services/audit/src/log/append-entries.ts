import { Injectable } from '@nestjs/common';
import type { DomainEvent } from '#contracts';
import { Database, sql, type Transaction } from '#platform';
import { Chain, type Ends, type Entry, type Link } from './chain.js';

/** Appending goes on after tampering, and never covers it up: a broken head leaves a gap in the numbers. */
function resumeFrom({ head, last }: Ends): Link {
  if (head === 'broken') return { seq: last.seq + 1, hash: last.hash };
  return last.seq > head.seq ? last : head;
}

@Injectable()
export class AppendEntries {
  constructor(
    private readonly database: Database,
    private readonly chain: Chain,
  ) {}

  /** Logs each event once, however often it arrives and at whichever replica. */
  async append(events: DomainEvent[]): Promise<void> {
    for (const workspaceId of new Set(events.map((event) => event.workspace.id))) {
      const own = events.filter((event) => event.workspace.id === workspaceId);
      const turn = { workspaceId, alone: [`audit ${workspaceId}`] };
      await this.database.inTurn(turn, (tx) => this.extend(tx, workspaceId, own));
    }
  }

  private async extend(tx: Transaction, workspaceId: string, events: DomainEvent[]): Promise<void> {
    const logged = await tx.rows<{ fact_id: string }>(sql`
      select fact_id from unnest(${events.map((event) => event.id)}::uuid[]) as arrived (id), lateral (
        select fact_id from audit.entries where fact_id = arrived.id and workspace_id = ${workspaceId} limit 1
      ) as entry`);
    const unlogged = new Map(events.map((event) => [event.id, event]));
    for (const { fact_id } of logged) unlogged.delete(fact_id);
    if (unlogged.size === 0) return;

    let head = resumeFrom(await this.chain.endsOf(tx, workspaceId));
    const entries = [...unlogged.values()].map((event) => (head = this.entryFor(event, head)));
    await tx.prepared(
      'audit-append',
      sql`
        with appended as (
          insert into audit.entries
          select workspace_id, seq, fact_id, at, action, actor_kind, actor_id, actor_person_id, target_id,
                 (details #>> '{}')::json, hash
          from json_populate_recordset(null::audit.entries, ${JSON.stringify(entries)}::json)
        )
        insert into audit.heads (workspace_id, seq, hash, seal)
        values (${workspaceId}, ${head.seq}, ${head.hash}, ${this.chain.sealOf(workspaceId, head)})
        on conflict (workspace_id) do update set seq = excluded.seq, hash = excluded.hash, seal = excluded.seal`,
    );
  }

  private entryFor(event: DomainEvent, previous: Link): Entry {
    const entry = {
      workspace_id: event.workspace.id,
      seq: previous.seq + 1,
      fact_id: event.id,
      at: new Date(event.at),
      action: event.name,
      actor_kind: event.actor.kind,
      actor_id: event.actor.id,
      actor_person_id: event.actor.person_id,
      target_id: event.targetId,
      details: JSON.stringify(event.data),
    };
    return { ...entry, hash: this.chain.hashOf(entry, previous) };
  }
}
