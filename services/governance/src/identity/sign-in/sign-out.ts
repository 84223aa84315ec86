import { requirePerson } from '#policy';
import { SignInEntity } from '../../entities/index.js';
import { Transactions, type RequestTo } from '../../shared/index.js';

export async function signOut(transactions: Transactions, request: RequestTo<'signOut'>) {
  const { person, credentialId } = request.caller;
  requirePerson(request.caller, 'sign out');
  await transactions.write(
    request,
    async (tx) => {
      await tx.manager.delete(SignInEntity, credentialId);
      tx.emit('person.signed_out', person.id, { person_id: person.id });
    },
    'access',
  );
}
