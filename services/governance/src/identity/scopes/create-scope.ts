import { v7 as uuid } from 'uuid';
import { VouchError } from '#contracts';
import { PERSONAL_ALIAS, requireOwner } from '#policy';
import { ScopeEntity } from '../../entities/index.js';
import { Transactions, WorkspaceTransaction, type RequestTo } from '../../shared/index.js';

type NewScope = Pick<ScopeEntity, 'slug' | 'name' | 'kind'> & { person_id?: string };

export const isSlugTaken = async (tx: WorkspaceTransaction, slug: string): Promise<boolean> =>
  slug === PERSONAL_ALIAS || tx.manager.existsBy(ScopeEntity, { workspace_id: tx.workspace.id, slug });

export async function insertScope(tx: WorkspaceTransaction, scope: NewScope) {
  const { slug, kind } = scope;
  if (await isSlugTaken(tx, slug))
    throw new VouchError('conflict', `slug: "${slug}" is taken. Choose another.`);
  const id = uuid();
  await tx.manager.insert(ScopeEntity, { ...scope, id, workspace_id: tx.workspace.id });
  tx.emit('scope.created', id, { scope: slug, kind });
  return { id };
}

export async function createScope(transactions: Transactions, request: RequestTo<'createScope'>) {
  requireOwner(request.caller, 'create scopes');
  const { slug, name = slug, kind } = request.input;
  const { id } = await transactions.write(request, (tx) => insertScope(tx, { slug, name, kind }));
  return { id, slug, name, kind, access: 'write' as const };
}
