import { Database } from '#platform';
import { MemoryGuard, presentMemory } from '#recall';
import type { RequestTo } from '../../shared/index.js';
import { guarded, visibleMemory } from '../record/index.js';

export async function getMemory(database: Database, guard: MemoryGuard, request: RequestTo<'getMemory'>) {
  const { caller, input } = request;
  return presentMemory(caller, await guarded(guard, caller, await visibleMemory(database, caller, input.id)));
}
