import { Controller, type OnApplicationBootstrap } from '@nestjs/common';
import { Answers, type Asked } from '#bus';
import {
  findGrantToken,
  redeemGrantToken,
  revokeGrant,
  type Actor,
  type CallOutput,
  type OAuthTokens,
  type GrantToken,
} from '#contracts';
import { Chores, Database, hashCredential, sql } from '#platform';
import { KeyEntity } from '../access/entities.js';
import { addKey } from '../access/keys.js';
import { newToken } from '../access/secrets.js';
import { Ledger, type Change } from '../ledger.js';
import { addVoucher, endOf, forgetExpired, readVoucher, type VoucherRow } from './vouchers.js';

const HOUR_MS = 3_600_000;
/** Two windows of one client may refresh at once. That is no sign of theft. */
const RACE_MS = 30_000;

/** The client acts as its key, and before it has one, on its person's consent. */
const actorFor = ({ key_id, person_id }: Pick<VoucherRow, 'key_id' | 'person_id'>): Actor => ({
  kind: key_id ? 'key' : 'person',
  id: key_id ?? person_id,
  person_id,
});

async function revoke(change: Change, id: string): Promise<void> {
  const revoked = await change.tx.first(
    sql`update governance.keys set revoked_at = ${change.at} where id = ${id} and revoked_at is null returning id`,
  );
  if (revoked) change.emit('key.revoked', id, { key_id: id });
}

/** The first trade issues the grant's key. Each later one gives that key a new secret. */
async function keyWith(change: Change, grant: VoucherRow, secret: string): Promise<string> {
  const { key_id, client_name: name, person_id, scope_ids, max_sensitivity } = grant;
  const expires_at = endOf('refresh');
  if (!key_id) {
    const key = { name, person_id, scope_ids, max_sensitivity, expires_at, trusted: false };
    return (await addKey(change, key, secret)).id;
  }
  await change.tx.manager.update(KeyEntity, key_id, { secret_hash: hashCredential(secret), expires_at });
  return key_id;
}

async function redeem(change: Change, voucher: GrantToken): Promise<OAuthTokens | null> {
  const { tx } = change;
  const grant = await readVoucher(tx, voucher);
  if (!grant) return null;
  if (grant.spent_at) {
    // Someone else has a copy, and there is no telling which of the two is the client.
    const isRace = voucher.kind === 'refresh' && change.at.getTime() - grant.spent_at.getTime() < RACE_MS;
    if (grant.key_id && !isRace) await revoke(change, grant.key_id);
    return null;
  }

  const [access_token, refresh_token, expires] = [newToken('key'), newToken('refresh'), endOf('access')];
  const keyId = await keyWith(change, grant, access_token);
  await tx.run(sql`
    update governance.oauth_grants set key_id = ${keyId}, access_expires_at = ${expires} where id = ${grant.grant_id}`);
  await tx.run(sql`
    update governance.oauth_vouchers set spent_at = ${change.at}, expires_at = ${endOf('spent')}
    where hash = ${voucher.hash}`);
  await addVoucher(tx, grant.grant_id, { kind: 'refresh', hash: hashCredential(refresh_token) });
  return { access_token, refresh_token, expires_at: expires.toISOString() };
}

@Controller()
export class OAuthTokensController implements OnApplicationBootstrap {
  constructor(
    private readonly chores: Chores,
    private readonly database: Database,
    private readonly ledger: Ledger,
  ) {}

  onApplicationBootstrap(): void {
    this.chores.every(HOUR_MS, 'expire OAuth vouchers', () => forgetExpired(this.database));
  }

  @Answers(findGrantToken)
  async find({ input }: Asked<typeof findGrantToken>): Promise<CallOutput<typeof findGrantToken>> {
    const row = await readVoucher(this.database, input);
    if (!row) return { found: null };
    const { client_id, redirect_uri, code_challenge, expires_at } = row;
    return { found: { client_id, redirect_uri, code_challenge, expires_at: expires_at.toISOString() } };
  }

  @Answers(redeemGrantToken)
  async redeem({ input }: Asked<typeof redeemGrantToken>): Promise<CallOutput<typeof redeemGrantToken>> {
    const grant = await readVoucher(this.database, input);
    if (!grant) return { tokens: null };
    return {
      tokens: await this.ledger.change(grant.workspace, actorFor(grant), (change) => redeem(change, input)),
    };
  }

  @Answers(revokeGrant)
  async revoke({ input }: Asked<typeof revokeGrant>): Promise<void> {
    const grant = await this.database.first<
      Pick<VoucherRow, 'workspace' | 'person_id'> & { key_id: string }
    >(sql`
      select key.id as key_id, key.person_id,
        json_build_object('id', workspace.id, 'slug', workspace.slug) as workspace
      from governance.oauth_grants given
      join governance.keys key on key.id = given.key_id
      join governance.workspaces workspace on workspace.id = key.workspace_id
      where given.client_id = ${input.client_id} and given.key_id in (
        select id from governance.keys where secret_hash = ${input.hash}
        union all
        select key_id from governance.oauth_grants join governance.oauth_vouchers on grant_id = id
        where hash = ${input.hash} and kind = 'refresh')`);
    if (grant)
      await this.ledger.change(grant.workspace, actorFor(grant), (change) => revoke(change, grant.key_id));
  }
}
