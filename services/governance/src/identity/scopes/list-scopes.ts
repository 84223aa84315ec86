import { pick, Scope, Slug, type Page } from '#contracts';
import { Callers, decodeCursor, toPage } from '#platform';
import { requireOwner, type ReadableScope } from '#policy';
import type { RequestTo } from '../../shared/index.js';
import { colleagueOf } from '../colleague.js';

export const presentScope = (scope: ReadableScope): Scope =>
  pick(scope, ['id', 'slug', 'name', 'kind', 'access']);

export async function listScopes(
  callers: Callers,
  { caller, input }: RequestTo<'listScopes'>,
): Promise<Page<Scope>> {
  if (input.person_id) requireOwner(caller, "list a person's scopes");
  const holder = input.person_id ? await colleagueOf(callers, caller, input.person_id) : caller;
  const after = decodeCursor(Slug, input.cursor) ?? '';
  const scopes = holder.scopes.filter(({ slug }) => slug > after).sort((a, b) => (a.slug < b.slug ? -1 : 1));
  return toPage(scopes.map(presentScope), input.limit, ({ slug }) => slug);
}
