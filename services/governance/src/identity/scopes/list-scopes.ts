import { pick, Scope, Slug, type Page } from '#contracts';
import { decodeCursor, toPage } from '#platform';
import type { ReadableScope } from '#policy';
import type { RequestTo } from '../../shared/index.js';

export const presentScope = (scope: ReadableScope): Scope =>
  pick(scope, ['id', 'slug', 'name', 'kind', 'access']);

export function listScopes({ caller, input }: RequestTo<'listScopes'>): Page<Scope> {
  const after = decodeCursor(Slug, input.cursor) ?? '';
  const scopes = caller.scopes.filter(({ slug }) => slug > after).sort((a, b) => (a.slug < b.slug ? -1 : 1));
  return toPage(scopes.map(presentScope), input.limit, ({ slug }) => slug);
}
