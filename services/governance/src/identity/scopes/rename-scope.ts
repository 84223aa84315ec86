import { readableScope, requireOwner } from '#policy';
import { ScopeEntity } from '../../entities/index.js';
import { Transactions, type RequestTo } from '../../shared/index.js';
import { presentScope } from './list-scopes.js';

export async function renameScope(transactions: Transactions, request: RequestTo<'renameScope'>) {
  requireOwner(request.caller, 'rename scopes');
  const { slug, name } = request.input;
  const scope = readableScope(request.caller, slug);
  await transactions.write(request, async (tx) => {
    if (await tx.manager.existsBy(ScopeEntity, { id: scope.id, name })) return;
    await tx.manager.update(ScopeEntity, scope.id, { name });
    tx.emit('scope.renamed', scope.id, { scope: scope.slug });
  });
  return presentScope({ ...scope, name });
}
