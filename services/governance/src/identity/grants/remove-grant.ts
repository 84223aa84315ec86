import { readableScope, requireOwner } from '#policy';
import { GrantEntity } from '../../entities/index.js';
import { Transactions, type RequestTo } from '../../shared/index.js';
import { getPerson } from '../people/people.js';

export async function removeGrant(transactions: Transactions, request: RequestTo<'removeGrant'>) {
  requireOwner(request.caller, 'remove grants');
  const { slug, person_id } = request.input;
  const scope = readableScope(request.caller, slug);
  await transactions.write(
    request,
    async (tx) => {
      await getPerson(tx, tx.workspace.id, person_id);
      const { affected } = await tx.manager.delete(GrantEntity, { scope_id: scope.id, person_id });
      if (affected) tx.emit('grant.removed', person_id, { scope: scope.slug, person_id });
    },
    'access',
  );
}
