import { GrantTokenEntity, OAuthGrantEntity } from '../../entities/index.js';
import { select, Transactions, type RequestTo } from '../../shared/index.js';
import { revokeKeys } from '../keys/keys.js';
import { actorFor } from './grant-tokens.js';

export async function revokeGrant(transactions: Transactions, { input }: RequestTo<'revokeGrant'>) {
  const { database } = transactions;
  const { client_id, hash } = input;
  const refresh = await database.manager.findOneBy(GrantTokenEntity, { hash, kind: 'refresh' });
  const which = refresh ? { id: refresh.grant_id } : { key: { secret_hash: hash } };
  const grant = await select(database, OAuthGrantEntity, { ...which, client_id }, { person: true }).getOne();
  const id = grant?.key_id;
  if (id)
    await transactions.run(grant.person.workspace, actorFor(grant), (tx) => revokeKeys(tx, { id }), 'access');
}
