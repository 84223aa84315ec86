import { readableScope, requireOwner } from '#policy';
import { GrantEntity } from '../../entities/index.js';
import { Transactions, type RequestTo } from '../../shared/index.js';
import { getPerson } from '../people/people.js';

export async function setGrant(transactions: Transactions, request: RequestTo<'setGrant'>) {
  requireOwner(request.caller, 'grant access');
  const { slug, person_id, access } = request.input;
  const scope = readableScope(request.caller, slug);
  const grant = { scope: scope.slug, person_id, access };
  await transactions.write(
    request,
    async (tx) => {
      await getPerson(tx, tx.workspace.id, person_id);
      const row = { scope_id: scope.id, person_id, access };
      if (await tx.manager.existsBy(GrantEntity, row)) return;
      await tx.manager.upsert(GrantEntity, row, ['person_id', 'scope_id']);
      tx.emit('grant.set', person_id, grant);
    },
    'access',
  );
  return grant;
}
