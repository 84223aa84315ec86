import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import Provider from 'oidc-provider';

export const CLIENT = { client_id: 'vouch', client_secret: 'a secret: with symbols & spaces' };

const LOGIN_PAGE = `<!doctype html><title>Provider</title><link rel="icon" href="data:,">
<form><input name="login" aria-label="Account"><button>Log in</button><button name="cancel">Cancel</button></form>`;

/** A real OpenID provider on loopback. Any address can log in; it is verified unless it starts with "unverified". */
export async function startProvider(issuer: string, redirectUri: string) {
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const provider = new Provider(issuer, {
    clients: [{ ...CLIENT, redirect_uris: [redirectUri] }],
    jwks: { keys: [privateKey.export({ format: 'jwk' })] },
    cookies: { keys: ['a key for tests'] },
    claims: { email: ['email', 'email_verified'] },
    pkce: { required: () => true },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_, sub) => ({
      accountId: sub,
      claims: () => ({ sub, email: sub, email_verified: !sub.startsWith('unverified') }),
    }),
    // Its own pages load a font from the internet.
    features: { devInteractions: { enabled: false } },
    renderError: (context, error) => void (context.body = error),
  });

  const protocol = provider.callback();
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, issuer);
    if (!pathname.startsWith('/interaction/')) return protocol(request, response);
    if (searchParams.has('cancel'))
      return provider.interactionFinished(request, response, { error: 'access_denied' });
    const accountId = searchParams.get('login');
    if (!accountId) return response.setHeader('content-type', 'text/html').end(LOGIN_PAGE);
    const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
    grant.addOIDCScope('openid email');
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });
  await once(server.listen(Number(new URL(issuer).port), '127.0.0.1'), 'listening');
  return () => server.close().closeAllConnections();
}
