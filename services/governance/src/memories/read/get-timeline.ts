import { Any } from 'typeorm';
import { z } from 'zod';
import { Database, decodeCursor, sql, toPage } from '#platform';
import { reachOf } from '#policy';
import { MemoryGuard, presentMemory } from '#recall';
import { MemoryView } from '../../entities/index.js';
import type { RequestTo } from '../../shared/index.js';
import { guarded, isHidden, readableIn, visibleMemory } from '../record/index.js';

/** The memory, all that it came from and all that followed it. `union` ends a circle that an import brought. */
async function chainOf(database: Database, id: string): Promise<string[]> {
  const chain = await database.rows<{ id: string }>(sql`
    with recursive
      earlier (id) as (
        select ${id}::uuid
        union select memory.id from governance.memories memory join earlier on memory.superseded_by = earlier.id),
      later (id) as (
        select ${id}::uuid
        union select memory.superseded_by from governance.memories memory join later using (id))
    select id from earlier union select id from later where id is not null`);
  return chain.map((link) => link.id);
}

export async function getTimeline(database: Database, guard: MemoryGuard, request: RequestTo<'getTimeline'>) {
  const { caller, input } = request;
  const { id } = await guarded(guard, caller, await visibleMemory(database, caller, input.id));
  const chain = await database.manager.find(MemoryView, {
    where: { ...readableIn(reachOf(caller)), id: Any(await chainOf(database, id)) },
    order: { occurred_at: 'ASC', seq: 'ASC' },
  });
  const { rows } = await guard.screen(
    caller,
    chain.filter((memory) => memory.id === id || !isHidden(memory)),
  );
  const start = decodeCursor(z.int().min(0), input.cursor) ?? 0;
  const rest = rows.slice(start, start + input.limit + 1).map((row) => presentMemory(caller, row));
  return toPage(rest, input.limit, () => start + input.limit);
}
