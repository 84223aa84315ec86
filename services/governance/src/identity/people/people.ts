import { IsNull, Not } from 'typeorm';
import { notFound, Person, pick, VouchError, withIsoTimes } from '#contracts';
import { PersonEntity } from '../../entities/index.js';
import { WorkspaceTransaction, type Reader } from '../../shared/index.js';

export const memberOf = (workspace_id: string) => ({ workspace_id, removed_at: IsNull() });

export const presentPerson = (person: PersonEntity): Person =>
  withIsoTimes(pick(person, ['id', 'email', 'name', 'role', 'personal_scope', 'created_at']));

export async function getPerson({ manager }: Reader, workspaceId: string, id: string): Promise<Person> {
  const person = await manager.findOneBy(PersonEntity, { ...memberOf(workspaceId), id });
  if (!person) throw notFound('person');
  return presentPerson(person);
}

export async function requireFreeEmail(tx: WorkspaceTransaction, email: string): Promise<void> {
  if (await tx.manager.existsBy(PersonEntity, { ...memberOf(tx.workspace.id), email }))
    throw new VouchError('conflict', 'email: someone in this workspace already has that address.');
}

export async function requireAnotherOwner(tx: WorkspaceTransaction, leaving: Person): Promise<void> {
  const others = { ...memberOf(tx.workspace.id), role: 'owner' as const, id: Not(leaving.id) };
  if (leaving.role === 'owner' && !(await tx.manager.existsBy(PersonEntity, others)))
    throw new VouchError('conflict', 'A workspace needs an owner. Make someone else the owner first.');
}

/** The longest-standing owner. A workspace always has one. */
export async function ownerIdOf({ manager }: Reader, workspaceId: string): Promise<string> {
  const where = { ...memberOf(workspaceId), role: 'owner' as const };
  return (await manager.findOneOrFail(PersonEntity, { where, order: { id: 'ASC' } })).id;
}
