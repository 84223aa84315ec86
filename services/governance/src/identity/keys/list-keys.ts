import { Database } from '#platform';
import { KeyEntity } from '../../entities/index.js';
import { pageBy, select, type RequestTo } from '../../shared/index.js';
import { managedBy, presentKey } from './keys.js';

export async function listKeys(database: Database, { caller, input }: RequestTo<'listKeys'>) {
  const page = await pageBy('id', 'DESC', input, select(database, KeyEntity, managedBy(caller)));
  return { ...page, items: page.items.map(presentKey) };
}
