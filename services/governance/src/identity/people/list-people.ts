import { Database } from '#platform';
import { requirePerson } from '#policy';
import { PersonEntity } from '../../entities/index.js';
import { pageBy, select, type RequestTo } from '../../shared/index.js';
import { memberOf, presentPerson } from './people.js';

export async function listPeople(database: Database, { caller, input }: RequestTo<'listPeople'>) {
  requirePerson(caller, 'list people');
  const page = await pageBy(
    'id',
    'ASC',
    input,
    select(database, PersonEntity, memberOf(caller.workspace.id)),
  );
  return { ...page, items: page.items.map(presentPerson) };
}
