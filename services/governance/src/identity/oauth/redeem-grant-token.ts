import { OAuthTokens, type GrantToken } from '#contracts';
import { hashCredential, KeyedHasher } from '#platform';
import { GrantTokenEntity, KeyEntity, OAuthGrantEntity } from '../../entities/index.js';
import { HOUR_MS, Transactions, WorkspaceTransaction, type RequestTo } from '../../shared/index.js';
import { addKey, revokeKeys } from '../keys/keys.js';
import { newToken } from '../secrets.js';
import { actorFor, addGrantToken, endOf, readGrantToken } from './grant-tokens.js';

/** Windows of one client share a refresh token, and each trades it when it next needs to. */
const SHARING_MS = HOUR_MS;
/** Two holders who never exchange tokens must share every refresh, so a thief who keeps pace is caught here. */
const MOST_SHARED_IN_A_ROW = 24;

type TokenPair = Omit<OAuthTokens, 'expires_at'>;

/** The same for the same seed, so that a trade can be repeated although no token is stored. */
function tokensFrom(hasher: KeyedHasher, seed: string | undefined): TokenPair {
  const token = (kind: 'key' | 'refresh') =>
    newToken(kind, seed ? Buffer.from(hasher.hash('oauth-token', kind, seed), 'hex') : undefined);
  return { access_token: token('key'), refresh_token: token('refresh') };
}

/** The first trade issues the grant's key. Each later one gives that key a new secret. */
async function keyWith(tx: WorkspaceTransaction, grant: OAuthGrantEntity, secret: string): Promise<string> {
  const { key_id, client, person_id, scope_ids, max_sensitivity } = grant;
  const expires_at = endOf('refresh');
  const key = { name: client.name, person_id, scope_ids, max_sensitivity, expires_at };
  if (!key_id) return (await addKey(tx, key, secret)).id;
  await tx.manager.update(KeyEntity, key_id, { secret_hash: hashCredential(secret), expires_at });
  return key_id;
}

async function grantAccess(tx: WorkspaceTransaction, grant: OAuthGrantEntity, tokens: TokenPair) {
  const expires = endOf('access');
  const key_id = await keyWith(tx, grant, tokens.access_token);
  await tx.manager.update(OAuthGrantEntity, grant.id, { key_id, access_expires_at: expires });
  return { ...tokens, expires_at: expires.toISOString() };
}

async function redeem(
  tx: WorkspaceTransaction,
  sent: GrantToken,
  tokens: TokenPair,
): Promise<OAuthTokens | null> {
  const token = await readGrantToken(tx, sent);
  if (!token) return null;
  const { grant, kind, spent_at, shared_refreshes } = token;
  const next = { kind: 'refresh', hash: hashCredential(tokens.refresh_token) } as const;
  if (!spent_at) {
    await tx.manager.update(GrantTokenEntity, token.hash, { spent_at: tx.at, expires_at: endOf('spent') });
    await addGrantToken(tx, grant.id, next);
    return grantAccess(tx, grant, tokens);
  }

  const isRecent = tx.at.getTime() - spent_at.getTime() < SHARING_MS;
  if (kind === 'refresh' && isRecent && shared_refreshes < MOST_SHARED_IN_A_ROW) {
    const successor = await readGrantToken(tx, next);
    // A replica of release 0.1.0 made the trade, with random tokens that cannot be given again.
    if (!successor) return null;
    if (!successor.spent_at) {
      await tx.manager.update(GrantTokenEntity, next.hash, { shared_refreshes: shared_refreshes + 1 });
      return grantAccess(tx, grant, tokens);
    }
  }
  // Someone else has a copy, and there is no telling which of the two is the client.
  if (grant.key_id) await revokeKeys(tx, { id: grant.key_id });
  return null;
}

export async function redeemGrantToken(
  transactions: Transactions,
  hasher: KeyedHasher,
  { input: { seed, ...sent } }: RequestTo<'redeemGrantToken'>,
) {
  const grant = (await readGrantToken(transactions.database, sent))?.grant;
  if (!grant) return { tokens: null };
  return {
    tokens: await transactions.run(
      grant.person.workspace,
      actorFor(grant),
      (tx) => redeem(tx, sent, tokensFrom(hasher, seed)),
      'access',
    ),
  };
}
