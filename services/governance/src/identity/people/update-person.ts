import { Not } from 'typeorm';
import { requireMayUpdatePerson } from '#policy';
import { PersonEntity, SignInEntity } from '../../entities/index.js';
import { Transactions, type RequestTo } from '../../shared/index.js';
import { hashPassword } from '../secrets.js';
import { getPerson, requireAnotherOwner, requireFreeEmail } from './people.js';

export async function updatePerson(transactions: Transactions, request: RequestTo<'updatePerson'>) {
  const { caller } = request;
  const { id, ...given } = request.input;
  const fields = Object.keys(given);
  requireMayUpdatePerson(caller, id, fields);
  const { password, ...profile } = given;
  const password_hash = await hashPassword(password);
  await transactions.write(request, async (tx) => {
    const person = await getPerson(tx, caller.workspace.id, id);
    if (fields.length === 0) return;
    if (profile.role && profile.role !== 'owner') await requireAnotherOwner(tx, person);
    if (profile.email && profile.email !== person.email) await requireFreeEmail(tx, profile.email);
    await tx.manager.update(PersonEntity, id, { ...profile, ...(password_hash && { password_hash }) });
    // Whoever knew the old password is signed out with it.
    if (password_hash)
      await tx.manager.delete(SignInEntity, { person_id: id, id: Not(caller.credentialId ?? id) });
    tx.emit('person.updated', id, { person_id: id, role: profile.role ?? person.role, fields });
  });
  return getPerson(transactions.database, caller.workspace.id, id);
}
