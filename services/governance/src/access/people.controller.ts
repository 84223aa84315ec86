import { Controller } from '@nestjs/common';
import { IsNull, Not } from 'typeorm';
import { Answers, type Asked } from '#bus';
import {
  addPerson,
  listPeople,
  removePerson,
  updatePerson,
  VouchError,
  type Page,
  type Person,
} from '#contracts';
import { Database, sql, toPage } from '#platform';
import { requireMayUpdatePerson, requireOwner, requirePerson } from '#policy';
import { andPageById } from '../filters.js';
import { Ledger, type Change } from '../ledger.js';
import { GrantEntity, KeyEntity, PersonEntity, SignInEntity } from './entities.js';
import { addPersonTo, findPeople, getPerson, requireFreeEmail } from './people.js';
import { hashPassword } from './secrets.js';

async function requireAnotherOwner(change: Change, leaving: Person): Promise<void> {
  const others = {
    workspace_id: change.workspace.id,
    role: 'owner' as const,
    removed_at: IsNull(),
    id: Not(leaving.id),
  };
  if (leaving.role === 'owner' && !(await change.tx.manager.existsBy(PersonEntity, others))) {
    throw new VouchError('conflict', 'A workspace needs an owner. Make someone else the owner first.');
  }
}

@Controller()
export class PeopleController {
  constructor(
    private readonly database: Database,
    private readonly ledger: Ledger,
  ) {}

  @Answers(listPeople)
  async list({ caller, input }: Asked<typeof listPeople>): Promise<Page<Person>> {
    requirePerson(caller, 'list people');
    const people = await findPeople(
      this.database,
      sql`person.workspace_id = ${caller.workspace.id} ${andPageById('person.id', 'asc', input)}`,
    );
    return toPage(people, input.limit, ({ id }) => id);
  }

  @Answers(addPerson)
  async add(request: Asked<typeof addPerson>): Promise<Person> {
    const {
      caller,
      input: { password, ...person },
    } = request;
    requireOwner(caller, 'add people');
    const password_hash = await hashPassword(password);
    const { id } = await this.ledger.write(request, (change) =>
      addPersonTo(change, { ...person, password_hash }),
    );
    return getPerson(this.database, caller.workspace.id, id);
  }

  @Answers(updatePerson)
  async update(request: Asked<typeof updatePerson>): Promise<Person> {
    const {
      caller,
      input: { id, ...given },
    } = request;
    const fields = Object.keys(given);
    requireMayUpdatePerson(caller, id, fields);
    const { password, ...profile } = given;
    const password_hash = await hashPassword(password);
    await this.ledger.write(request, async (change) => {
      const { manager } = change.tx;
      const person = await getPerson(change.tx, caller.workspace.id, id);
      if (fields.length === 0) return {};
      if (profile.role && profile.role !== 'owner') await requireAnotherOwner(change, person);
      if (profile.email && profile.email !== person.email) await requireFreeEmail(change, profile.email);
      await manager.update(PersonEntity, id, { ...profile, ...(password_hash && { password_hash }) });
      // Whoever knew the old password is signed out with it.
      if (password_hash)
        await manager.delete(SignInEntity, { person_id: id, id: Not(caller.credentialId ?? id) });
      change.emit('person.updated', id, { person_id: id, role: profile.role ?? person.role, fields });
      return {};
    });
    return getPerson(this.database, caller.workspace.id, id);
  }

  @Answers(removePerson)
  async remove(request: Asked<typeof removePerson>): Promise<void> {
    const {
      caller,
      input: { id },
    } = request;
    requireOwner(caller, 'remove people');
    await this.ledger.write(request, async (change) => {
      const { manager } = change.tx;
      await requireAnotherOwner(change, await getPerson(change.tx, caller.workspace.id, id));
      await manager.update(PersonEntity, id, { removed_at: change.at, password_hash: null });
      await manager.delete(SignInEntity, { person_id: id });
      await manager.delete(GrantEntity, { person_id: id });
      const liveKeys = { person_id: id, revoked_at: IsNull() };
      for (const key of await manager.findBy(KeyEntity, liveKeys))
        change.emit('key.revoked', key.id, { key_id: key.id });
      await manager.update(KeyEntity, liveKeys, { revoked_at: change.at });
      change.emit('person.removed', id, { person_id: id });
      return {};
    });
  }
}
