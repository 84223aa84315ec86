import { setTimeout as pause } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { v7 as uuid } from 'uuid';
import { Calls } from '#bus';
import {
  ConflictKind,
  findNeighbours,
  judgePairs,
  LONG_DEADLINE_MS,
  Sensitivity,
  SYSTEM,
  verdictsOf,
  type DomainEvent,
  type MemoryRow,
  type PairVerdict,
  type WorkspaceRef,
} from '#contracts';
import { Database, KeyedHasher, sql } from '#platform';
import { leaderOf } from '#policy';
import { ConflictEntity } from '../../entities/index.js';
import { insertIfNew, Transactions, WorkspaceTransaction, zip, type Reader } from '../../shared/index.js';
import { historiesOf, isOpen, memoriesById } from '../record/index.js';

const NEIGHBOURS = 3;
const LEAST_SIMILARITY = 0.45;
const PAIRS_PER_CALL = 16;
/** While this many memories wait to become searchable, each batch of checks first leaves them the cores a while. */
const GIVING_WAY = { fromBacklog: 300, forMs: 3000 };

interface Pair {
  key: string;
  earlier: MemoryRow;
  later: MemoryRow;
}

/** A note that a commitment is done does not dispute that it was made. */
function conflictKindOf({ earlier }: Pair, verdict: PairVerdict | undefined): ConflictKind | undefined {
  if (verdict === 'duplicate') return 'duplicate';
  if (verdict === 'replaces' || (verdict === 'completes' && earlier.type !== 'commitment'))
    return 'contradiction';
  return undefined;
}

/** When an edit gave each of these memories its present wording. Such a claim is as recent as its edit. */
async function rewordingTimes(reader: Reader, memories: MemoryRow[]): Promise<Map<string, Date>> {
  const histories = await historiesOf(reader, memories);
  return new Map(
    memories.flatMap(({ id, content_hash }) => {
      const first = histories.get(id)?.find((version) => version.content_hash === content_hash);
      return first?.change === 'edited' ? [[id, first.updated_at]] : [];
    }),
  );
}

/** Checks each indexed memory against its nearest neighbours. It only ever opens a conflict for a person to settle. */
@Injectable()
export class DetectConflicts {
  /** Memories that arrive together are often each other's neighbours, and so come up as a pair twice. */
  private readonly agreeing = new LRUCache<string, true>({ max: 20_000, ttl: 10 * 60_000 });

  constructor(
    private readonly calls: Calls,
    private readonly database: Database,
    private readonly hasher: KeyedHasher,
    private readonly transactions: Transactions,
  ) {}

  async run(events: DomainEvent<'memory.indexed'>[]): Promise<void> {
    if (await this.isImportUnderWay()) await pause(GIVING_WAY.forMs);
    for (const workspace of new Map(events.map(({ workspace }) => [workspace.id, workspace])).values()) {
      const ids = events
        .filter((event) => event.workspace.id === workspace.id)
        .map(({ data }) => data.memory_id);
      const pairs = await this.pairsAround(workspace, ids);
      while (pairs.length > 0) await this.judge(workspace, pairs.splice(0, PAIRS_PER_CALL));
    }
  }

  private async isImportUnderWay(): Promise<boolean> {
    const beyond = await this.database.rows(sql`
      select from governance.outbox where 'embedding' = any(waiting_for) offset ${GIVING_WAY.fromBacklog} limit 1`);
    return beyond.length > 0;
  }

  private async pairsAround(workspace: WorkspaceRef, ids: string[]): Promise<Pair[]> {
    const memories = [...(await memoriesById(this.database, ids)).values()].filter(isOpen);
    if (memories.length === 0) return [];
    const probes = memories.map(({ id, scope_id, subject_key }) => ({
      memory_id: id,
      scope_ids: [scope_id],
      subject_keys: [subject_key],
      sensitivities: Sensitivity.options,
    }));
    const { neighbours } = await this.calls.ask(
      findNeighbours,
      { workspace_id: workspace.id, probes, limit: NEIGHBOURS, min_similarity: LEAST_SIMILARITY },
      { deadlineMs: LONG_DEADLINE_MS },
    );
    const others = await memoriesById(
      this.database,
      neighbours.flat().map(({ memory_id }) => memory_id),
    );

    const pairs = new Map<string, Pair>();
    for (const [memory, hits = []] of zip(memories, neighbours)) {
      for (const other of hits.flatMap(({ memory_id }) => others.get(memory_id) ?? [])) {
        if (!isOpen(other) || other.id === memory.id) continue;
        if (other.scope_id !== memory.scope_id || other.subject_key !== memory.subject_key) continue;
        const [earlier, later] = other.seq < memory.seq ? [other, memory] : [memory, other];
        const key = this.hasher.hash(
          'conflict',
          ...[earlier, later].flatMap((one) => [one.id, one.content_hash]),
        );
        if (!this.agreeing.has(key)) pairs.set(key, { key, earlier, later });
      }
    }
    return [...pairs.values()];
  }

  private async judge(workspace: WorkspaceRef, pairs: Pair[]): Promise<void> {
    const answer = await this.calls.ask(
      judgePairs,
      {
        workspace_id: workspace.id,
        pairs: pairs.map(({ earlier, later }) => ({ earlier: earlier.content, later: later.content })),
        looking_for: 'any',
        priority: 'background',
      },
      { deadlineMs: LONG_DEADLINE_MS },
    );
    const found = [...zip(pairs, verdictsOf(answer))].flatMap(([pair, verdict]) => {
      const kind = conflictKindOf(pair, verdict);
      if (!kind) this.agreeing.set(pair.key, true);
      return kind ? { ...pair, kind } : [];
    });
    const places = found.map(({ later }) => later);
    if (found.length > 0)
      await this.transactions.run(workspace, SYSTEM, (tx) => this.open(tx, found), { places });
  }

  private async open(tx: WorkspaceTransaction, found: (Pair & { kind: ConflictKind })[]): Promise<void> {
    const ids = found.flatMap(({ earlier, later }) => [earlier.id, later.id]);
    const open = [...(await memoriesById(tx, ids)).values()].filter(isOpen);
    const reworded = await rewordingTimes(tx, open);
    const dated = (one: MemoryRow) => ({ ...one, occurred_at: reworded.get(one.id) ?? one.occurred_at });
    const stands = (judged: MemoryRow) =>
      open.some(
        ({ id, scope_id, content_hash }) =>
          id === judged.id && scope_id === judged.scope_id && content_hash === judged.content_hash,
      );
    for (const { key, kind, earlier, later } of found) {
      if (!stands(earlier) || !stands(later)) continue;
      const id = uuid();
      const leading_id = leaderOf(dated(earlier), dated(later)).id;
      const trailing_id = leading_id === later.id ? earlier.id : later.id;
      const { workspace_id, scope_id, scope } = later;
      const row = { id, workspace_id, scope_id, kind, leading_id, trailing_id, pair: key };
      if (await insertIfNew(tx, ConflictEntity, { ...row, status: 'open' }))
        tx.emit('conflict.opened', id, {
          conflict_id: id,
          scope,
          kind,
          memory_ids: [leading_id, trailing_id],
        });
    }
  }
}
