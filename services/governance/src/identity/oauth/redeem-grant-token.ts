import { OAuthTokens, type GrantToken } from '#contracts';
import { hashCredential } from '#platform';
import { GrantTokenEntity, KeyEntity, OAuthGrantEntity } from '../../entities/index.js';
import { Transactions, WorkspaceTransaction, type RequestTo } from '../../shared/index.js';
import { addKey, revokeKeys } from '../keys/keys.js';
import { newToken } from '../secrets.js';
import { actorFor, addGrantToken, endOf, readGrantToken } from './grant-tokens.js';

/** Two windows of one client may refresh at once. That is no sign of theft. */
const RACE_MS = 30_000;

/** The first trade issues the grant's key. Each later one gives that key a new secret. */
async function keyWith(tx: WorkspaceTransaction, grant: OAuthGrantEntity, secret: string): Promise<string> {
  const { key_id, client, person_id, scope_ids, max_sensitivity } = grant;
  const expires_at = endOf('refresh');
  const key = { name: client.name, person_id, scope_ids, max_sensitivity, expires_at, trusted: false };
  if (!key_id) return (await addKey(tx, key, secret)).id;
  await tx.manager.update(KeyEntity, key_id, { secret_hash: hashCredential(secret), expires_at });
  return key_id;
}

async function redeem(tx: WorkspaceTransaction, sent: GrantToken): Promise<OAuthTokens | null> {
  const token = await readGrantToken(tx, sent);
  if (!token) return null;
  const { grant, spent_at } = token;
  if (spent_at) {
    // Someone else has a copy, and there is no telling which of the two is the client.
    const isRace = token.kind === 'refresh' && tx.at.getTime() - spent_at.getTime() < RACE_MS;
    if (grant.key_id && !isRace) await revokeKeys(tx, { id: grant.key_id });
    return null;
  }

  const [access_token, refresh_token, expires] = [newToken('key'), newToken('refresh'), endOf('access')];
  const key_id = await keyWith(tx, grant, access_token);
  await tx.manager.update(OAuthGrantEntity, grant.id, { key_id, access_expires_at: expires });
  await tx.manager.update(GrantTokenEntity, token.hash, { spent_at: tx.at, expires_at: endOf('spent') });
  await addGrantToken(tx, grant.id, { kind: 'refresh', hash: hashCredential(refresh_token) });
  return { access_token, refresh_token, expires_at: expires.toISOString() };
}

export async function redeemGrantToken(transactions: Transactions, { input }: RequestTo<'redeemGrantToken'>) {
  const grant = (await readGrantToken(transactions.database, input))?.grant;
  if (!grant) return { tokens: null };
  return {
    tokens: await transactions.run(grant.person.workspace, actorFor(grant), (tx) => redeem(tx, input)),
  };
}
