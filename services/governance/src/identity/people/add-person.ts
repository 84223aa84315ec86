import { v7 as uuid } from 'uuid';
import { requireOwner } from '#policy';
import { PersonEntity } from '../../entities/index.js';
import { accessLock, Transactions, WorkspaceTransaction, type RequestTo } from '../../shared/index.js';
import { insertScope, isSlugTaken } from '../scopes/create-scope.js';
import { hashPassword } from '../secrets.js';
import { getPerson, requireFreeEmail } from './people.js';

type NewPerson = Pick<PersonEntity, 'email' | 'name' | 'role' | 'password_hash'>;

export async function insertPerson(tx: WorkspaceTransaction, person: NewPerson) {
  // A person comes with a scope, so this is a change of the record as well as of access.
  await tx.raw.lock(accessLock(tx.workspace.id));
  await requireFreeEmail(tx, person.email);
  const id = uuid();
  await tx.manager.insert(PersonEntity, { ...person, id, workspace_id: tx.workspace.id, created_at: tx.at });
  tx.emit('person.added', id, { person_id: id, role: person.role });
  // Made of the id, because a slug appears in events and in the log, where a name must not.
  const short = `personal-${id.slice(-8)}`;
  const slug = (await isSlugTaken(tx, short)) ? `personal-${id}` : short;
  await insertScope(tx, { slug, name: person.name, kind: 'personal', person_id: id });
  return { id };
}

export async function addPerson(transactions: Transactions, request: RequestTo<'addPerson'>) {
  requireOwner(request.caller, 'add people');
  const { password, ...person } = request.input;
  const password_hash = await hashPassword(password);
  const { id } = await transactions.write(request, (tx) => insertPerson(tx, { ...person, password_hash }));
  return getPerson(transactions.database, request.caller.workspace.id, id);
}
