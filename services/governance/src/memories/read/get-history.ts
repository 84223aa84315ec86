import { pick } from '#contracts';
import { Database } from '#platform';
import { scopeWithId } from '#policy';
import { MemoryGuard, presentMemory } from '#recall';
import { VersionEntity } from '../../entities/index.js';
import { pageBy, select, type RequestTo } from '../../shared/index.js';
import { guarded, readableVersions, visibleMemory } from '../record/index.js';

export async function getHistory(database: Database, guard: MemoryGuard, request: RequestTo<'getHistory'>) {
  const { caller, input } = request;
  const memory = await guarded(guard, caller, await visibleMemory(database, caller, input.id));
  const readable = { memory_id: memory.id, ...readableVersions(caller) };
  const page = await pageBy('version', 'ASC', input, select(database, VersionEntity, readable));
  const items = (await guard.screen(caller, page.items)).rows.map((version) => ({
    ...presentMemory(caller, { ...memory, ...version, conflicts: [] }),
    scope: scopeWithId(caller, version.former_scope_id ?? '')?.slug ?? memory.scope,
    ...pick(version, ['change', 'changed_by']),
  }));
  return { ...page, items };
}
