import { requireOwner } from '#policy';
import { GrantEntity, PersonEntity, SignInEntity } from '../../entities/index.js';
import { Transactions, type RequestTo } from '../../shared/index.js';
import { revokeKeys } from '../keys/keys.js';
import { getPerson, requireAnotherOwner } from './people.js';

export async function removePerson(transactions: Transactions, request: RequestTo<'removePerson'>) {
  requireOwner(request.caller, 'remove people');
  const { id } = request.input;
  await transactions.write(
    request,
    async (tx) => {
      await requireAnotherOwner(tx, await getPerson(tx, tx.workspace.id, id));
      await tx.manager.update(PersonEntity, id, { removed_at: tx.at, password_hash: null });
      await tx.manager.delete(SignInEntity, { person_id: id });
      await tx.manager.delete(GrantEntity, { person_id: id });
      await revokeKeys(tx, { person_id: id });
      tx.emit('person.removed', id, { person_id: id });
    },
    'access',
  );
}
