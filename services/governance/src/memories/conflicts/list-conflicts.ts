import { Database } from '#platform';
import { listingScopes, reachOf } from '#policy';
import { MemoryGuard } from '#recall';
import { oneOf, pageBy, type RequestTo } from '../../shared/index.js';
import { presentConflicts, selectConflicts } from './conflicts.js';

export async function listConflicts(
  database: Database,
  guard: MemoryGuard,
  request: RequestTo<'listConflicts'>,
) {
  const { caller, input } = request;
  const reach = reachOf(caller, listingScopes(caller, input.scope));
  const where = { workspace_id: caller.workspace.id, status: oneOf(input.status ?? ['open']) };
  const page = await pageBy('id', 'DESC', input, selectConflicts(database, reach, where));
  return { ...page, items: await presentConflicts(guard, caller, page.items) };
}
