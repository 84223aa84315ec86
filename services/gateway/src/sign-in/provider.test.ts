import { generateKeyPairSync, sign } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { KeyedHasher } from '#platform';
import { OidcProvider } from './provider.js';

const { privateKey, publicKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
const email = 'ann@example.com';

function signed(claims: object): string {
  const body = [{ alg: 'ES256' }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  const signature = sign('sha256', Buffer.from(body), { key: privateKey, dsaEncoding: 'ieee-p1363' });
  return `${body}.${signature.toString('base64url')}`;
}

/** Signs in at a stand-in that takes Basic authentication only, and answers with the address that Vouch accepts. */
async function signIn({
  id = 'vouch',
  secret = 'secret',
  unescape = decodeURIComponent,
  claims,
  userInfo = {},
  domains,
}) {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const issuer = `http://127.0.0.1:${server.address().port}`;
  server.on('request', ({ url, headers }, response) => {
    const now = Math.floor(Date.now() / 1000);
    const answer = (body, status = 200) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    if (url === '/keys') return answer({ keys: [publicKey.export({ format: 'jwk' })] });
    if (url === '/userinfo') return answer({ sub: 'ann', ...userInfo });
    if (url === '/token') {
      const sent = atob(headers.authorization.slice('Basic '.length))
        .split(':')
        .map((part) => unescape(part));
      if (sent[0] !== id || sent[1] !== secret) return answer({ error: 'invalid_client' }, 401);
      const id_token = signed({
        iss: issuer,
        aud: id,
        sub: 'ann',
        iat: now,
        exp: now + 600,
        nonce,
        ...claims,
      });
      return answer({ token_type: 'Bearer', access_token: 'access', id_token });
    }
    answer({
      issuer,
      authorization_endpoint: `${issuer}/authorize`,
      token_endpoint: `${issuer}/token`,
      userinfo_endpoint: `${issuer}/userinfo`,
      jwks_uri: `${issuer}/keys`,
      id_token_signing_alg_values_supported: ['ES256'],
      token_endpoint_auth_methods_supported: ['client_secret_post', 'client_secret_basic'],
    });
  });

  const env = {
    VOUCH_OIDC_ISSUER: issuer,
    VOUCH_OIDC_CLIENT_ID: id,
    VOUCH_OIDC_CLIENT_SECRET: secret,
    VOUCH_OIDC_TRUSTED_DOMAINS: domains,
  };
  const settings = { publicUrl: 'http://127.0.0.1', read: (schema) => schema.parse(env) };
  const provider = new OidcProvider(new KeyedHasher('a secret'), settings);
  const nonce = new URL(await provider.authorizationUrl('state')).searchParams.get('nonce');
  return provider.verifiedEmail('state', new URLSearchParams({ code: 'code', state: 'state' }));
}

const claims = { email, email_verified: true };

it.each([
  [
    'Google, which does not unescape',
    { id: '12-ab.apps.googleusercontent.com', secret: 'GOCSPX-a_b', unescape: String, claims },
  ],
  ['a provider that unescapes', { secret: 'a~b: c+d%é', claims }],
  ['Entra ID with its own flag', { claims: { email, xms_edov: true } }],
  ['Okta, whose flag is in the user info', { claims: { email }, userInfo: claims }],
  [
    'a provider with no flag, for a trusted domain',
    { claims: { email }, domains: 'example.org, Example.com' },
  ],
])('signs in with %s', async (_case, provider) => {
  expect(await signIn(provider)).toBe(email);
});

it('takes no address from a provider with no flag', async () => {
  expect(await signIn({ claims: { email }, userInfo: { email } })).toBeUndefined();
});
