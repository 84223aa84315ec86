// The record behind the gateway's OAuth endpoints. No REST route relays these, and codes and tokens arrive as hashes.
import { z } from 'zod';
import { callerCall, openCall } from './call.js';
import { Id, label, Nothing, Sensitivity, Slug, Time } from './fields.js';

export const OAuthClient = z.object({ id: Id, name: label(100), redirect_uris: z.array(z.string()) });
export type OAuthClient = z.infer<typeof OAuthClient>;

export const registerOAuthClient = openCall(
  'governance',
  'register-oauth-client',
  OAuthClient.omit({ id: true }),
  OAuthClient,
);

export const findOAuthClient = openCall(
  'governance',
  'find-oauth-client',
  z.object({ id: Id }),
  z.object({ client: OAuthClient.nullable() }),
);

/** How the person narrows the key, as when issuing one. */
export const Narrowing = z.strictObject({
  scopes: z.array(Slug).min(1).max(200).optional(),
  max_sensitivity: Sensitivity.optional(),
});
export type Narrowing = z.infer<typeof Narrowing>;

/** What the consent page shows of a request. */
export interface ConsentRequest {
  client_name: string;
  redirect_host: string;
  /** Whether the answer goes to a program on the person's own computer. */
  local: boolean;
}

const binding = { client_id: Id, redirect_uri: z.string(), code_challenge: z.string() };

export const recordConsent = callerCall(
  'governance',
  'record-consent',
  Narrowing.extend({ ...binding, code_hash: z.string() }),
  Nothing,
);

/** An authorization code or a refresh token: what a client trades for tokens. */
const GrantToken = z.object({ kind: z.enum(['code', 'refresh']), hash: z.string() });
export type GrantToken = z.infer<typeof GrantToken>;

export const findGrantToken = openCall(
  'governance',
  'find-voucher',
  GrantToken,
  z.object({ found: z.object({ ...binding, expires_at: Time }).nullable() }),
);

export const OAuthTokens = z.object({
  access_token: z.string(),
  refresh_token: z.string(),
  expires_at: Time,
});
export type OAuthTokens = z.infer<typeof OAuthTokens>;

/** Null when the token may not be traded again, or its grant has ended. */
export const redeemGrantToken = openCall(
  'governance',
  'redeem-voucher',
  // The new tokens are derived from `seed`, which only the holder of the traded one can give.
  GrantToken.extend({ seed: z.string().optional() }),
  z.object({ tokens: OAuthTokens.nullable() }),
);

/** By the hash of an access or refresh token. Any other token, or another client's, is ignored. */
export const revokeGrant = openCall(
  'governance',
  'revoke-grant',
  z.object({ client_id: Id, hash: z.string() }),
  Nothing,
);
