import { Injectable } from '@nestjs/common';
import type { Actor } from '#contracts';
import { KeyedHasher, sql, type Queries } from '#platform';

/** A place in a workspace's chain. */
export interface Link {
  seq: number;
  hash: string;
}

export const START: Link = { seq: 0, hash: '' };

/** A row of `audit.entries`, with `details` as its stored text. */
export interface Entry extends Link {
  workspace_id: string;
  fact_id: string;
  at: Date;
  action: string;
  actor_kind: Actor['kind'];
  actor_id: string | null;
  actor_person_id: string | null;
  target_id: string | null;
  details: string;
}

export interface Ends {
  /** Where the last append left the chain. `broken` when that record is missing or was not written by Vouch. */
  head: Link | 'broken';
  /** The last entry that is there now. */
  last: Link;
}

@Injectable()
export class Chain {
  constructor(private readonly hasher: KeyedHasher) {}

  hashOf(entry: Omit<Entry, 'hash'>, previous: Link): string {
    return this.hasher.hash(
      'audit entry',
      previous.hash,
      entry.workspace_id,
      entry.seq,
      entry.fact_id,
      entry.at,
      entry.action,
      entry.actor_kind,
      entry.actor_id,
      entry.actor_person_id,
      entry.target_id,
      entry.details,
    );
  }

  /** Without a seal, whoever cut the tail off could point the head at what is left. */
  sealOf(workspaceId: string, { seq, hash }: Link): string {
    return this.hasher.hash('audit head', workspaceId, seq, hash);
  }

  /** Reads both in one statement, so that they agree while entries are being appended. */
  async endsOf(queries: Queries, workspaceId: string): Promise<Ends> {
    const rows = await queries.prepared<Link & { seal: string | null }>(
      'audit-ends',
      sql`select seq, hash, seal from audit.heads where workspace_id = ${workspaceId}
          union all
          (select seq, hash, null from audit.entries where workspace_id = ${workspaceId} order by seq desc limit 1)`,
    );
    const head = rows.find((row) => row.seal !== null);
    const last = rows.find((row) => row.seal === null) ?? START;
    if (rows.length === 0) return { head: START, last };
    return { head: head && head.seal === this.sealOf(workspaceId, head) ? head : 'broken', last };
  }
}
