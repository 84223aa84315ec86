import { IsNull, Not } from 'typeorm';
import { Database } from '#platform';
import { requireOwner, requirePerson } from '#policy';
import { PersonEntity } from '../../entities/index.js';
import { pageBy, select, type RequestTo } from '../../shared/index.js';
import { memberOf, presentPerson } from './people.js';

export async function listPeople(database: Database, { caller, input }: RequestTo<'listPeople'>) {
  requirePerson(caller, 'list people');
  if (input.removed) requireOwner(caller, 'list removed people');
  const where = { ...memberOf(caller.workspace.id), ...(input.removed && { removed_at: Not(IsNull()) }) };
  const page = await pageBy('id', 'ASC', input, select(database, PersonEntity, where));
  return { ...page, items: page.items.map(presentPerson) };
}
