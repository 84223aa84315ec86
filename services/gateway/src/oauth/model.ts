import OAuth2Server from '@node-oauth/oauth2-server';
import { findOAuthClient, findGrantToken, Id, redeemGrantToken, type GrantToken } from '#contracts';
import { hashCredential } from '#platform';
import type { Relay } from '../relay/relay.js';
import { isRegistered } from './redirect-uris.js';

export const GRANT_TYPES = ['authorization_code', 'refresh_token'];

type Model = OAuth2Server.AuthorizationCodeModel & OAuth2Server.RefreshTokenModel;

/**
 * The library's view of governance's record. The library checks the request, PKCE included. Only then does
 * `saveToken` spend the code or refresh token, in the transaction that issues the new tokens.
 */
export function createModel(relay: Relay): Model {
  async function find(kind: GrantToken['kind'], secret: string) {
    const grantToken = { kind, hash: hashCredential(secret) };
    const { found } = await relay.ask(findGrantToken, grantToken, {});
    // Unlike the hash, this is never stored, so a backup does not yield the tokens that are derived from it.
    const seed = hashCredential(`seed ${secret}`);
    const user = { grantToken: { ...grantToken, seed } };
    return found && { ...found, client: { id: found.client_id, grants: GRANT_TYPES }, user };
  }

  return {
    async getClient(id) {
      if (!Id.safeParse(id).success) return null;
      const { client } = await relay.ask(findOAuthClient, { id }, {});
      return (
        client && {
          id: client.id,
          name: client.name,
          redirectUris: client.redirect_uris,
          grants: GRANT_TYPES,
        }
      );
    },

    validateRedirectUri: async (uri, client) => isRegistered(uri, [client.redirectUris ?? []].flat()),

    // A code is worth nothing until the person's consent is recorded with it.
    saveAuthorizationCode: async (code, client, user) => ({ ...code, client, user }),

    async getAuthorizationCode(authorizationCode) {
      const code = await find('code', authorizationCode);
      if (!code) return null;
      const { client, user, redirect_uri: redirectUri, code_challenge: codeChallenge } = code;
      const expiresAt = new Date(code.expires_at);
      return {
        authorizationCode,
        client,
        user,
        redirectUri,
        codeChallenge,
        codeChallengeMethod: 'S256',
        expiresAt,
      };
    },

    async getRefreshToken(refreshToken) {
      const token = await find('refresh', refreshToken);
      return token && { refreshToken, client: token.client, user: token.user };
    },

    revokeAuthorizationCode: async () => true,
    revokeToken: async () => true,

    async saveToken(_generated, client, user) {
      const { tokens } = await relay.ask(redeemGrantToken, user.grantToken, {});
      if (!tokens)
        throw new OAuth2Server.InvalidGrantError('Invalid grant: it was used before or is revoked');
      const { access_token: accessToken, refresh_token: refreshToken, expires_at } = tokens;
      return { accessToken, refreshToken, accessTokenExpiresAt: new Date(expires_at), client, user };
    },

    // An access token is a key, which the services check as they do any other.
    getAccessToken: async () => null,
  };
}
