import { Controller } from '@nestjs/common';
import { Answers, type Asked } from '#bus';
import {
  listConflicts,
  notFound,
  resolveConflict,
  VouchError,
  type Conflict,
  type MemoryRow,
  type Page,
} from '#contracts';
import { Database, sql, toPage, type Queries, type Sql } from '#platform';
import {
  isWithheldFrom,
  listingScopes,
  reachOf,
  requirePerson,
  requireWritable,
  type Caller,
  type Reach,
} from '#policy';
import { MemoryGuard, presentMemory, withinReach } from '#recall';
import { andOneOf, andPageById } from '../filters.js';
import { Ledger } from '../ledger.js';
import { memoriesById } from '../memories/record.js';
import { transition } from '../memories/transitions.js';

interface ConflictRow extends Pick<Conflict, 'id' | 'kind' | 'status'> {
  scope_id: string;
  leading_id: string;
  trailing_id: string;
  created_at: Date;
}

/** A conflict exists only for those who may read both of its sides. */
const findConflicts = (queries: Queries, caller: Caller, reach: Reach, rest: Sql) =>
  queries.rows<ConflictRow>(sql`
    select * from governance.conflicts conflict
    where workspace_id = ${caller.workspace.id}
      and (select count(*) from governance.memories memory
           where memory.id in (leading_id, trailing_id) and ${withinReach(reach)}) = 2
      ${rest}`);

const sidesOf = (row: ConflictRow, memories: Map<string, MemoryRow>) =>
  [row.leading_id, row.trailing_id].flatMap((id) => memories.get(id) ?? []);

@Controller()
export class ConflictsController {
  constructor(
    private readonly database: Database,
    private readonly guard: MemoryGuard,
    private readonly ledger: Ledger,
  ) {}

  @Answers(listConflicts)
  async list({ caller, input }: Asked<typeof listConflicts>): Promise<Page<Conflict>> {
    const rows = await findConflicts(
      this.database,
      caller,
      reachOf(caller, listingScopes(caller, input.scope)),
      sql`${andOneOf('status', input.status ?? ['open'])} ${andPageById('id', 'desc', input)}`,
    );
    const { items, next_cursor } = toPage(rows, input.limit, ({ id }) => id);
    return { items: await this.present(caller, items), next_cursor };
  }

  @Answers(resolveConflict)
  async resolve(request: Asked<typeof resolveConflict>): Promise<Conflict> {
    const {
      caller,
      input: { id, keep },
    } = request;
    requirePerson(caller, 'settle a conflict');
    const find = (queries: Queries) => findConflicts(queries, caller, reachOf(caller), sql`and id = ${id}`);
    await this.ledger.write(request, async (change) => {
      const [row] = await find(change.tx);
      if (!row) throw notFound('conflict');
      const scope = requireWritable(caller, row.scope_id);
      const memory_ids = [row.leading_id, row.trailing_id];
      if (keep.some((kept) => !memory_ids.includes(kept))) {
        throw new VouchError(
          'invalid_request',
          "keep: may hold only the ids of this conflict's two memories.",
        );
      }
      if (row.status !== 'open') throw new VouchError('conflict', 'This conflict was already settled.');

      const dropped = sidesOf(row, await memoriesById(change.tx, memory_ids)).filter(
        (side) => !keep.includes(side.id),
      );
      await change.tx.run(
        sql`update governance.conflicts set status = 'resolved', kept_both = ${dropped.length === 0} where id = ${id}`,
      );
      await transition(change, caller, dropped, 'hidden');
      change.emit('conflict.resolved', id, {
        conflict_id: id,
        scope: scope.slug,
        kind: row.kind,
        memory_ids,
        kept: keep,
      });
      return {};
    });
    const [conflict] = await this.present(caller, await find(this.database));
    if (!conflict) throw notFound('conflict');
    return conflict;
  }

  private async present(caller: Caller, rows: ConflictRow[]): Promise<Conflict[]> {
    const stored = await memoriesById(
      this.database,
      rows.flatMap((row) => [row.leading_id, row.trailing_id]),
    );
    const scanned = await this.guard.rescan([...stored.values()]);
    const memories = new Map(scanned.rows.map((memory) => [memory.id, memory]));
    return rows.flatMap((row) => {
      const [leading, trailing] = sidesOf(row, memories).filter((side) => !isWithheldFrom(caller, side));
      if (!leading || !trailing) return [];
      return {
        id: row.id,
        kind: row.kind,
        status: row.status,
        scope: leading.scope,
        memory_ids: [leading.id, trailing.id],
        leading_memory_id: leading.id,
        memories: [presentMemory(caller, leading), presentMemory(caller, trailing)],
        created_at: row.created_at.toISOString(),
      };
    });
  }
}
