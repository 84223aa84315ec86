import { Database } from '#platform';
import { readableScope, requireOwner } from '#policy';
import { GrantEntity } from '../../entities/index.js';
import { pageBy, select, type RequestTo } from '../../shared/index.js';

export async function listGrants(database: Database, { caller, input }: RequestTo<'listGrants'>) {
  const { id, slug } = readableScope(caller, input.slug);
  requireOwner(caller, 'list grants');
  const page = await pageBy('person_id', 'ASC', input, select(database, GrantEntity, { scope_id: id }));
  return { ...page, items: page.items.map(({ person_id, access }) => ({ scope: slug, person_id, access })) };
}
