import { notFound, type Memory, type MemoryRow } from '#contracts';
import { sql, type Queries, type Sql } from '#platform';
import { maySee, requireWritable, type Caller } from '#policy';
import { presentMemory, type MemoryGuard } from '#recall';

/** `where` may go on to order and limit. The relation is named `memory`. */
export const findMemories = (queries: Queries, where: Sql): Promise<MemoryRow[]> =>
  queries.rows<MemoryRow>(sql`select * from governance.published_memories memory where ${where}`);

export async function memoriesById(queries: Queries, ids: string[]): Promise<Map<string, MemoryRow>> {
  const rows = ids.length > 0 ? await findMemories(queries, sql`id = any(${ids}::uuid[])`) : [];
  return new Map(rows.map((row) => [row.id, row]));
}

export async function visibleMemory(queries: Queries, caller: Caller, id: string): Promise<MemoryRow> {
  const [memory] = await findMemories(queries, sql`id = ${id}`);
  if (!memory || !maySee(caller, memory)) throw notFound('memory');
  return memory;
}

export async function writableMemory(queries: Queries, caller: Caller, id: string): Promise<MemoryRow> {
  const memory = await visibleMemory(queries, caller, id);
  requireWritable(caller, memory.scope_id);
  return memory;
}

/** The memory as Memory Guard's scan leaves it. One that the scan withholds does not exist for the caller. */
export async function guarded(guard: MemoryGuard, caller: Caller, memory: MemoryRow): Promise<MemoryRow> {
  const [shown] = (await guard.screen(caller, [memory])).rows;
  if (!shown) throw notFound('memory');
  return shown;
}

/** The version that a write left. */
export interface Written {
  id: string;
  version: number;
}

export const written = ({ id, version }: Written): Written => ({ id, version });

/** A writer is shown what it wrote even where it may not read it back, but no later version. */
export function presentWritten(caller: Caller, { version }: Written, row: MemoryRow | undefined): Memory {
  if (!row || (row.version !== version && !maySee(caller, row))) throw notFound('memory');
  return presentMemory(caller, row);
}

export const showWritten = async (queries: Queries, caller: Caller, outcome: Written): Promise<Memory> =>
  presentWritten(caller, outcome, (await memoriesById(queries, [outcome.id])).get(outcome.id));
