import { setTimeout as pause } from 'node:timers/promises';
import { Controller } from '@nestjs/common';
import { v7 as uuid } from 'uuid';
import { Calls, OnEvents } from '#bus';
import {
  findNeighbours,
  judgePairs,
  LONG_DEADLINE_MS,
  Sensitivity,
  SYSTEM,
  type ConflictKind,
  type DomainEvent,
  type MemoryRow,
  type WorkspaceRef,
} from '#contracts';
import { Database, KeyedHasher, sql } from '#platform';
import { leaderOf } from '#policy';
import { Ledger, type Change } from '../ledger.js';
import { memoriesById } from '../memories/record.js';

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

const isOpen = (memory: MemoryRow | undefined): memory is MemoryRow =>
  Boolean(memory?.is_current && !memory.completed_at);

/** When an edit gave each of these memories its present wording. Such a claim is as recent as its edit. */
async function rewordingTimes({ tx }: Change, ids: string[]): Promise<Map<string, Date>> {
  const rows = await tx.rows<{ id: string; updated_at: Date; change: string }>(sql`
    select distinct on (id) id, version.updated_at, change
    from governance.memories memory
    join governance.memory_versions version on memory_id = id and version.content_hash = memory.content_hash
    where id = any(${ids}::uuid[]) order by id, version.version`);
  return new Map(rows.filter(({ change }) => change === 'edited').map((row) => [row.id, row.updated_at]));
}

/** Checks each indexed memory against its nearest neighbours. It only ever opens a conflict for a person to settle. */
@Controller()
export class DetectController {
  constructor(
    private readonly calls: Calls,
    private readonly database: Database,
    private readonly hasher: KeyedHasher,
    private readonly ledger: Ledger,
  ) {}

  @OnEvents(['memory.indexed'], { batchSize: 50 })
  async onIndexed(events: DomainEvent<'memory.indexed'>[]): Promise<void> {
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
    for (const [index, memory] of memories.entries()) {
      for (const other of neighbours[index]?.map(({ memory_id }) => others.get(memory_id)) ?? []) {
        if (!isOpen(other) || other.id === memory.id) continue;
        if (other.scope_id !== memory.scope_id || other.subject_key !== memory.subject_key) continue;
        const [earlier, later] = other.seq < memory.seq ? [other, memory] : [memory, other];
        const key = this.hasher.hash(
          'conflict',
          earlier.id,
          earlier.content_hash,
          later.id,
          later.content_hash,
        );
        pairs.set(key, { key, earlier, later });
      }
    }
    return [...pairs.values()];
  }

  private async judge(workspace: WorkspaceRef, pairs: Pair[]): Promise<void> {
    const { relations } = await this.calls.ask(
      judgePairs,
      {
        workspace_id: workspace.id,
        pairs: pairs.map(({ earlier, later }) => ({ earlier: earlier.content, later: later.content })),
        looking_for: 'any',
        priority: 'background',
      },
      { deadlineMs: LONG_DEADLINE_MS },
    );
    const found = pairs.flatMap((pair, index) => {
      const kind = relations[index] ?? 'distinct';
      return kind === 'distinct' ? [] : [{ ...pair, kind }];
    });
    if (found.length > 0) await this.ledger.change(workspace, SYSTEM, (change) => this.open(change, found));
  }

  private async open(change: Change, found: (Pair & { kind: ConflictKind })[]): Promise<void> {
    const now = await memoriesById(
      change.tx,
      found.flatMap(({ earlier, later }) => [earlier.id, later.id]),
    );
    const reworded = await rewordingTimes(change, [...now.keys()]);
    const dated = (memory: MemoryRow) => ({
      ...memory,
      occurred_at: reworded.get(memory.id) ?? memory.occurred_at,
    });
    const stands = ({ id, content_hash }: MemoryRow) =>
      isOpen(now.get(id)) && now.get(id)?.content_hash === content_hash;
    for (const { key, kind, earlier, later } of found) {
      if (!stands(earlier) || !stands(later)) continue;
      const id = uuid();
      const [leading, trailing] =
        leaderOf(dated(earlier), dated(later)).id === later.id ? [later, earlier] : [earlier, later];
      const isNew = await change.tx.run(sql`
        insert into governance.conflicts (id, workspace_id, scope_id, kind, status, leading_id, trailing_id, pair)
        values (${id}, ${change.workspace.id}, ${later.scope_id}, ${kind}, 'open', ${leading.id}, ${trailing.id}, ${key})
        on conflict do nothing`);
      if (isNew)
        change.emit('conflict.opened', id, {
          conflict_id: id,
          scope: later.scope,
          kind,
          memory_ids: [leading.id, trailing.id],
        });
    }
  }
}
