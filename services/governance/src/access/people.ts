import { IsNull } from 'typeorm';
import { v7 as uuid } from 'uuid';
import { notFound, VouchError, type Person, type Role } from '#contracts';
import { sql, type Queries, type Sql } from '#platform';
import type { Change } from '../ledger.js';
import { PersonEntity } from './entities.js';
import { addScope, isSlugTaken } from './scopes.js';

export async function findPeople(queries: Queries, where: Sql): Promise<Person[]> {
  const rows = await queries.rows<Omit<Person, 'created_at'> & { created_at: Date }>(sql`
    select person.id, email, person.name, role, scope.slug as personal_scope, created_at
    from governance.people person join governance.scopes scope on scope.person_id = person.id
    where removed_at is null and ${where}`);
  return rows.map((row) => ({ ...row, created_at: row.created_at.toISOString() }));
}

export async function getPerson(queries: Queries, workspaceId: string, id: string): Promise<Person> {
  const [person] = await findPeople(queries, sql`person.workspace_id = ${workspaceId} and person.id = ${id}`);
  if (!person) throw notFound('person');
  return person;
}

export async function requireFreeEmail(change: Change, email: string): Promise<void> {
  if (
    await change.tx.manager.existsBy(PersonEntity, {
      workspace_id: change.workspace.id,
      email,
      removed_at: IsNull(),
    })
  ) {
    throw new VouchError('conflict', 'email: someone in this workspace already has that address.');
  }
}

/** Made of the id, because a slug appears in events and in the log, where a name must not. */
async function personalSlug(change: Change, personId: string): Promise<string> {
  const short = `personal-${personId.slice(-8)}`;
  return (await isSlugTaken(change, short)) ? `personal-${personId}` : short;
}

export async function addPersonTo(
  change: Change,
  person: { email: string; name: string; role: Role; password_hash: string | null },
) {
  await requireFreeEmail(change, person.email);
  const id = uuid();
  await change.tx.manager.insert(PersonEntity, {
    ...person,
    id,
    workspace_id: change.workspace.id,
    created_at: change.at,
  });
  change.emit('person.added', id, { person_id: id, role: person.role });
  await addScope(change, {
    slug: await personalSlug(change, id),
    name: person.name,
    kind: 'personal',
    personId: id,
  });
  return { id };
}

/** The longest-standing owner. A workspace always has one. */
export async function ownerIdOf(queries: Queries, workspaceId: string): Promise<string> {
  const owner = await queries.manager.findOneOrFail(PersonEntity, {
    where: { workspace_id: workspaceId, role: 'owner', removed_at: IsNull() },
    order: { id: 'ASC' },
  });
  return owner.id;
}
