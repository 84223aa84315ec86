import type { Sensitivity, GrantToken, WorkspaceRef } from '#contracts';
import { sql, type Queries } from '#platform';

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;

export const LIFETIMES_MS = {
  code: 5 * MINUTE_MS,
  access: 60 * MINUTE_MS,
  refresh: 90 * DAY_MS,
  /** How long a spent voucher is still recognised. */
  spent: 7 * DAY_MS,
};

export const endOf = (lifetime: keyof typeof LIFETIMES_MS): Date =>
  new Date(Date.now() + LIFETIMES_MS[lifetime]);

export interface VoucherRow {
  grant_id: string;
  spent_at: Date | null;
  expires_at: Date;
  client_id: string;
  client_name: string;
  redirect_uri: string;
  code_challenge: string;
  workspace: WorkspaceRef;
  person_id: string;
  scope_ids: string[] | null;
  max_sensitivity: Sensitivity | null;
  key_id: string | null;
}

export async function addVoucher(
  queries: Queries,
  grantId: string,
  { kind, hash }: GrantToken,
): Promise<void> {
  await queries.run(sql`
    insert into governance.oauth_vouchers (hash, kind, grant_id, expires_at)
    values (${hash}, ${kind}, ${grantId}, ${endOf(kind)})`);
}

/** Undefined once it has expired, its key is revoked or its person is removed. */
export const readVoucher = (queries: Queries, { kind, hash }: GrantToken) =>
  queries.first<VoucherRow>(sql`
    select voucher.grant_id, voucher.spent_at, voucher.expires_at, client.name as client_name,
      given.client_id, given.redirect_uri, given.code_challenge,
      given.person_id, given.scope_ids, given.max_sensitivity, given.key_id,
      json_build_object('id', workspace.id, 'slug', workspace.slug) as workspace
    from governance.oauth_vouchers voucher
    join governance.oauth_grants given on given.id = voucher.grant_id
    join governance.oauth_clients client on client.id = given.client_id
    join governance.people person on person.id = given.person_id and person.removed_at is null
    join governance.workspaces workspace on workspace.id = person.workspace_id
    left join governance.keys key on key.id = given.key_id
    where voucher.hash = ${hash} and voucher.kind = ${kind} and voucher.expires_at > now()
      and key.revoked_at is null`);

export async function forgetExpired(queries: Queries): Promise<void> {
  await queries.run(sql`delete from governance.oauth_vouchers where expires_at < now()`);
  await queries.run(sql`
    delete from governance.oauth_grants given
    where key_id is null and not exists (select from governance.oauth_vouchers where grant_id = given.id)`);
}
