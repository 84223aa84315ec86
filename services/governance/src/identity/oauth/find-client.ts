import { pick } from '#contracts';
import { Database } from '#platform';
import { OAuthClientEntity } from '../../entities/index.js';
import type { RequestTo } from '../../shared/index.js';

export async function findOAuthClient({ manager }: Database, { input }: RequestTo<'findOAuthClient'>) {
  const client = await manager.findOneBy(OAuthClientEntity, { id: input.id });
  return { client: client && pick(client, ['id', 'name', 'redirect_uris']) };
}
