type Claims = Record<string, unknown>;

/** One company's directory. Customer tenants, where anyone can sign up, have other hosts. */
const ENTRA_TENANT =
  /^https:\/\/login\.(?:microsoftonline\.(?:com|us)|partner\.microsoftonline\.cn)\/([\da-f-]{36})\/v2\.0$/;
const PERSONAL_ACCOUNTS_TENANT = '9188040d-6c67-4c5b-b112-36a304b66dad';

const entraTenantOf = (issuer: unknown) => ENTRA_TENANT.exec(String(issuer))?.[1];

/** Entra ID gives the sign-in name only with `profile`. */
export const scopesFor = (issuer: string): string =>
  entraTenantOf(issuer) ? 'openid email profile' : 'openid email';

/** Entra ID's flag is `xms_edov`. Some providers send theirs as a string. */
function isVerified({ email_verified, xms_edov }: Claims): boolean | undefined {
  const flag = email_verified ?? xms_edov ?? undefined;
  return flag === undefined ? undefined : [true, 'true', 'True', 1, '1'].includes(flag as string);
}

const addressIn = (claim: unknown) =>
  typeof claim === 'string' && /^[^@\s]+@[^@\s]+$/.test(claim) ? claim : undefined;

const verifiedAddress = (claims: Claims) => (isVerified(claims) ? addressIn(claims.email) : undefined);

/** A guest's names come from another directory, which `idp` names. */
const isEntraGuest = ({ tid, idp, iss, acct }: Claims) =>
  tid !== undefined && ((idp ?? iss) !== iss || Number(acct) === 1);

/** Entra ID lets `email` be anything, but a member's sign-in name must be in a domain that the tenant has proved. */
function entraSignInName(token: Claims): string | undefined {
  const tenant = entraTenantOf(token.iss);
  const isMember =
    tenant && tenant === token.tid && tenant !== PERSONAL_ACCOUNTS_TENANT && !isEntraGuest(token);
  return isMember ? addressIn(token.preferred_username) : undefined;
}

/**
 * The address that the provider vouches for, from a validated ID token. `trustedDomains` count only where the
 * provider says nothing either way.
 */
export async function vouchedAddress(
  token: Claims,
  fetchUserInfo: () => Promise<Claims>,
  trustedDomains: string[],
): Promise<string | undefined> {
  const vouched = verifiedAddress(token) ?? entraSignInName(token);
  if (vouched || isVerified(token) === false) return vouched;

  const userInfo = await fetchUserInfo();
  if (isVerified(userInfo) !== undefined) return verifiedAddress(userInfo);

  const address = addressIn(token.email ?? userInfo.email);
  const domain = address?.split('@')[1]?.toLowerCase() ?? '';
  return trustedDomains.includes(domain) && !isEntraGuest(token) ? address : undefined;
}
