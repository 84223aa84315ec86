import type { Env } from '#platform';
import type { DataFolder } from '../data-folder/data-folder.js';
import { query } from '../servers/query.js';

const DEFAULT_EMAIL = 'owner@vouch.local';
const EMAIL = 'secrets/owner-email';
const PASSWORD = 'secrets/owner-password';
/** Stays until the sign-in has been printed, so that a start that fails half way does not lose it. */
const UNSEEN = 'secrets/owner-unseen';

export async function hasWorkspace(databaseUrl: string): Promise<boolean> {
  const [table] = await query<{ name: string | null }>(
    databaseUrl,
    `select to_regclass('governance.workspaces') as name`,
  );
  return (
    Boolean(table?.name) && (await query(databaseUrl, 'select from governance.workspaces limit 1')).length > 0
  );
}

/** The settings from which governance creates the first workspace. */
export function firstOwner(data: DataFolder, env: Env): Env {
  const email = env.VOUCH_OWNER_EMAIL || DEFAULT_EMAIL;
  if (env.VOUCH_OIDC_ISSUER && !env.VOUCH_OWNER_EMAIL)
    throw new Error(
      'VOUCH_OWNER_EMAIL: must be set on the first start with company sign-in, or nobody gets in.',
    );
  // With company sign-in there are no passwords.
  if (env.VOUCH_OIDC_ISSUER) return {};
  if (env.VOUCH_OWNER_PASSWORD) data.remove(PASSWORD);
  const password = env.VOUCH_OWNER_PASSWORD || data.secret('owner-password', 12);
  data.write(EMAIL, email);
  data.write(UNSEEN, '');
  return { VOUCH_OWNER_EMAIL: email, VOUCH_OWNER_PASSWORD: password };
}

export function signInHint(data: DataFolder): [label: string, value: string][] {
  const email = data.read(EMAIL);
  const password = data.read(PASSWORD);
  if (!email) return [];
  if (!data.has(UNSEEN)) {
    return [['Sign in', password ? `${email} (the first password is in ${data.path(PASSWORD)})` : email]];
  }
  return [
    ['Email', email],
    ['Password', password ?? 'as set in VOUCH_OWNER_PASSWORD'],
  ];
}

export function markSignInSeen(data: DataFolder): void {
  data.remove(UNSEEN);
}

/** Once it has been replaced, the next start must not point to it. */
export function forgetFirstPassword(data: DataFolder, email: string): void {
  if (data.read(EMAIL)?.toLowerCase() !== email.trim().toLowerCase()) return;
  for (const name of [UNSEEN, PASSWORD]) data.remove(name);
}

export function forgetOwner(data: DataFolder): void {
  for (const name of [UNSEEN, EMAIL, PASSWORD]) data.remove(name);
}
