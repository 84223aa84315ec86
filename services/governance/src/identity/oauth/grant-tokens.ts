import { LessThan, MoreThan } from 'typeorm';
import { Actor, type GrantToken } from '#contracts';
import { Database, sql } from '#platform';
import { GrantTokenEntity, OAuthGrantEntity } from '../../entities/index.js';
import { HOUR_MS, select, type Reader } from '../../shared/index.js';

const DAY_MS = 24 * HOUR_MS;

/** `spent` is how long a token that was traded is still recognised. */
const LIFETIMES_MS = { code: 5 * 60_000, access: HOUR_MS, refresh: 90 * DAY_MS, spent: 7 * DAY_MS };

export const endOf = (lifetime: keyof typeof LIFETIMES_MS) => new Date(Date.now() + LIFETIMES_MS[lifetime]);

/** The client acts as its key, and before it has one, on its person's consent. */
export const actorFor = ({ key_id, person_id }: OAuthGrantEntity): Actor => ({
  kind: key_id ? 'key' : 'person',
  id: key_id ?? person_id,
  person_id,
});

export const addGrantToken = ({ manager }: Reader, grant_id: string, token: GrantToken) =>
  manager.insert(GrantTokenEntity, { ...token, grant_id, expires_at: endOf(token.kind) });

/** Null once it has expired, its key is revoked or its person is removed. */
export async function readGrantToken(reader: Reader, token: GrantToken): Promise<GrantTokenEntity | null> {
  const where = { ...token, expires_at: MoreThan(new Date()) };
  const relations = { grant: { client: true, person: true, key: true } };
  const found = await select(reader, GrantTokenEntity, where, relations).getOne();
  return found?.grant.person.removed_at || found?.grant.key?.revoked_at ? null : found;
}

export async function forgetExpiredTokens(database: Database): Promise<void> {
  await database.manager.delete(GrantTokenEntity, { expires_at: LessThan(new Date()) });
  await database.run(sql`
    delete from governance.oauth_grants given
    where key_id is null and not exists (select from governance.oauth_vouchers where grant_id = given.id)`);
}
