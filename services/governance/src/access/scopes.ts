import { v7 as uuid } from 'uuid';
import { VouchError, type Scope, type ScopeKind } from '#contracts';
import { PERSONAL_ALIAS, type ReadableScope } from '#policy';
import type { Change } from '../ledger.js';
import { ScopeEntity } from './entities.js';

export const presentScope = ({ id, slug, name, kind, access }: Omit<ReadableScope, 'personId'>): Scope => ({
  id,
  slug,
  name,
  kind,
  access,
});

export const isSlugTaken = async (change: Change, slug: string): Promise<boolean> =>
  slug === PERSONAL_ALIAS ||
  change.tx.manager.existsBy(ScopeEntity, { workspace_id: change.workspace.id, slug });

export async function addScope(
  change: Change,
  scope: { slug: string; name: string; kind: ScopeKind; personId?: string },
) {
  const { slug, name, kind } = scope;
  if (await isSlugTaken(change, slug))
    throw new VouchError('conflict', `slug: "${slug}" is taken. Choose another.`);
  const id = uuid();
  const person_id = scope.personId ?? null;
  await change.tx.manager.insert(ScopeEntity, {
    id,
    workspace_id: change.workspace.id,
    slug,
    name,
    kind,
    person_id,
  });
  change.emit('scope.created', id, { scope: slug, kind });
  return { id };
}
