import { v7 as uuid } from 'uuid';
import { Database, sql } from '#platform';
import { OAuthClientEntity } from '../../entities/index.js';
import type { RequestTo } from '../../shared/index.js';

/** Anyone may register, so only this many clients are kept that nobody has consented to. */
const MOST_UNUSED_CLIENTS = 10_000;

export async function registerOAuthClient(database: Database, { input }: RequestTo<'registerOAuthClient'>) {
  const id = uuid();
  await database.manager.insert(OAuthClientEntity, { ...input, id });
  await database.run(sql`
    delete from governance.oauth_clients where not consented and id <= (
      select id from governance.oauth_clients where not consented
      order by id desc offset ${MOST_UNUSED_CLIENTS} limit 1)`);
  return { id, ...input };
}
