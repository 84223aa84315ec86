import { pick } from '#contracts';
import { Database } from '#platform';
import type { RequestTo } from '../../shared/index.js';
import { readGrantToken } from './grant-tokens.js';

export async function findGrantToken(database: Database, { input }: RequestTo<'findGrantToken'>) {
  const token = await readGrantToken(database, input);
  if (!token) return { found: null };
  const binding = pick(token.grant, ['client_id', 'redirect_uri', 'code_challenge']);
  return { found: { ...binding, expires_at: token.expires_at.toISOString() } };
}
