import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { Client, StreamableHTTPClientTransport, UnauthorizedError } from '@modelcontextprotocol/client';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { button, inBrowser, field, openSignedOut, sees, seriousFindings } from '../dashboard/browser.js';
import { tracesOf } from '../governance/traces.js';
import { newWorkspace, PASSWORD, stack } from '../../testing/e2e/index.js';

const REDIRECT = 'https://client.example/callback';
const resource = `${stack.url}/mcp`;

async function post(path: string, body, token?: string) {
  const isForm = body instanceof URLSearchParams;
  const response = await fetch(stack.url + path, {
    method: 'POST',
    headers: {
      ...(!isForm && { 'content-type': 'application/json' }),
      ...(token && { authorization: `Bearer ${token}` }),
    },
    body: isForm ? body : JSON.stringify(body),
  });
  return { status: response.status, ...JSON.parse((await response.text()) || '{}') };
}

const register = (fields = {}) =>
  post('/oauth/register', { client_name: 'Desk', redirect_uris: [REDIRECT], ...fields });
const token = (fields) => post('/oauth/token', new URLSearchParams(fields));
const me = (secret: string) => stack.anonymous.get('/me', { authorization: `Bearer ${secret}` });
const lapse = (keyId: string) =>
  stack.sql('update governance.oauth_grants set access_expires_at = now() where key_id = $1', [keyId]);

let owner;
beforeAll(async () => {
  owner = await newWorkspace();
});

/** A new client's authorization request, and its later steps. */
async function begin(overrides = {}, registration = {}) {
  const { client_id } = await register(registration);
  const code_verifier = randomBytes(32).toString('base64url');
  const query = new URLSearchParams({
    response_type: 'code',
    client_id,
    redirect_uri: REDIRECT,
    code_challenge: createHash('sha256').update(code_verifier).digest('base64url'),
    code_challenge_method: 'S256',
    state: 'a b&c',
    resource,
    ...overrides,
  });
  const redirect_uri = query.get('redirect_uri');
  return {
    client_id,
    query,
    decide: (person = owner, decision = {}) =>
      post(`/oauth/consent?${query}`, { allow: true, ...decision }, person.token),
    trade: (back: string, more = {}) => {
      const code = new URL(back).searchParams.get('code');
      return token({
        grant_type: 'authorization_code',
        client_id,
        redirect_uri,
        code_verifier,
        code,
        resource,
        ...more,
      });
    },
    refresh: (refresh_token: string) => token({ grant_type: 'refresh_token', client_id, refresh_token }),
  };
}

async function granted(person = owner) {
  const flow = await begin();
  const tokens = await flow.trade((await flow.decide(person)).redirect_to);
  return { ...flow, ...tokens, keyId: (await me(tokens.access_token)).body.key.id };
}

describe('OAuth for MCP', () => {
  it("A3 takes the SDK's client from discovery to an ordinary key, through a refresh, until it is revoked", async () => {
    const kept = {};
    const authProvider = {
      redirectUrl: REDIRECT,
      clientMetadata: {
        client_name: 'Desk',
        redirect_uris: [REDIRECT],
        token_endpoint_auth_method: 'client_secret_post',
      },
      clientInformation: () => kept.client,
      saveClientInformation: (client) => void (kept.client = client),
      tokens: () => kept.tokens,
      saveTokens: (tokens) => void (kept.tokens = tokens),
      codeVerifier: () => kept.verifier,
      saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
      discoveryState: () => kept.discovery,
      saveDiscoveryState: (discovery) => void (kept.discovery = discovery),
      invalidateCredentials: () => void (kept.tokens = undefined),
      redirectToAuthorization: (url) => void (kept.sentTo = url),
    };
    const transport = () => new StreamableHTTPClientTransport(new URL(resource), { authProvider });
    const newClient = () => new Client({ name: 'vouch-tests', version: '1' });

    const first = transport();
    await expect(newClient().connect(first)).rejects.toThrow(UnauthorizedError);
    expect([kept.sentTo.pathname, kept.sentTo.searchParams.get('resource')]).toEqual(['/consent', resource]);
    const consent = await post(
      `/oauth/consent${kept.sentTo.search}`,
      { allow: true, scopes: ['general'] },
      owner.token,
    );
    await first.finishAuth(new URL(consent.redirect_to).searchParams);

    const client = newClient();
    await client.connect(transport());
    onTestFinished(() => client.close());
    const call = { name: 'remember', arguments: { content: 'The stand-up is at ten.', scope: 'general' } };
    expect((await client.callTool(call)).structuredContent.status).toBe('pending_review');
    const [key] = await owner.all('/keys');
    expect(key).toMatchObject({ name: 'Desk', trusted: false, scopes: ['general'], person_id: owner.id });
    const before = kept.tokens;
    expect(before.access_token).toMatch(/^vouch_key_/);
    expect(
      (await stack.anonymous.get('/keys', { authorization: `Bearer ${before.access_token}` })).status,
    ).toBe(403);

    await lapse(key.id);
    expect((await me(before.access_token)).status).toBe(401);
    expect((await client.callTool(call)).structuredContent.status).toBe('pending_review');
    expect(kept.tokens.refresh_token).not.toBe(before.refresh_token);
    expect((await me(before.access_token)).status).toBe(401);
    expect((await me(kept.tokens.access_token)).body.key.id).toBe(key.id);

    await owner.ok.delete(`/keys/${key.id}`);
    await expect(client.callTool(call)).rejects.toThrow(UnauthorizedError);
  });

  it('trades a code only with its verifier, client, address and resource, and only once', async () => {
    const flow = await begin();
    const { redirect_to: back } = await flow.decide();
    expect(new URL(back).searchParams.get('state')).toBe('a b&c');
    for (const [wrong, error] of [
      [{ code_verifier: 'x'.repeat(43) }, 'invalid_grant'],
      [{ code_verifier: '' }, 'invalid_grant'],
      [{ client_id: (await register()).client_id }, 'invalid_grant'],
      [{ client_id: 'nobody' }, 'invalid_client'],
      [{ redirect_uri: `${REDIRECT}/other` }, 'invalid_request'],
      [{ resource: 'https://other.example/mcp' }, 'invalid_target'],
      [{ grant_type: 'client_credentials' }, expect.stringMatching(/_client$/)],
      [{ padding: 'x'.repeat(40_000) }, 'invalid_request'],
    ]) {
      expect((await flow.trade(back, wrong)).error, Object.keys(wrong)[0]).toEqual(error);
    }
    expect((await flow.refresh(new URL(back).searchParams.get('code'))).error).toBe('invalid_grant');

    const both = await Promise.all([flow.trade(back), flow.trade(back)]);
    expect(both.map(({ status }) => status).sort()).toEqual([200, 400]);
    expect((await me(both.find(({ status }) => status === 200).access_token)).status).toBe(401);
  });

  it('refuses a code that has expired', async () => {
    const flow = await begin();
    const { redirect_to } = await flow.decide();
    await stack.sql(
      'update governance.oauth_vouchers set expires_at = now() from governance.oauth_grants where grant_id = id and client_id = $1',
      [flow.client_id],
    );
    expect((await flow.trade(redirect_to)).error).toBe('invalid_grant');
  });

  it.each([
    ['an unregistered address', { redirect_uri: 'https://other.example/callback' }],
    ['no PKCE', { code_challenge: '' }],
    ['plain PKCE', { code_challenge_method: 'plain' }],
    ['the implicit flow', { response_type: 'token' }],
    ['another resource', { resource: 'https://other.example/mcp' }],
  ])('sends nobody anywhere for a request with %s', async (_name, overrides) => {
    const answer = await (await begin(overrides)).decide();
    expect([answer.code, answer.redirect_to]).toEqual(['invalid_request', undefined]);
  });

  it('A5 takes consent only from a person, for scopes they have, and never for trust', async () => {
    const flow = await begin();
    const [va, key] = await Promise.all([owner.addPerson('va'), owner.issueKey({ trusted: true })]);
    expect((await flow.decide(key)).status).toBe(403);
    expect((await flow.decide(stack.anonymous)).status).toBe(401);
    expect((await flow.decide(va, { scopes: [owner.personalScope] })).status).toBe(404);
    expect((await flow.decide(owner, { trusted: true })).status).toBe(400);
    const { searchParams } = new URL((await flow.decide(owner, { allow: false })).redirect_to);
    expect([searchParams.get('error'), searchParams.get('code')]).toEqual(['access_denied', null]);
    expect((await register({ redirect_uris: ['http://client.example/'] })).error).toBe(
      'invalid_redirect_uri',
    );
  });

  const backdateTrades = (keyId: string, minutes: number) =>
    stack.sql(
      `update governance.oauth_vouchers set spent_at = spent_at - $2 * interval '1 minute'
       from governance.oauth_grants where grant_id = id and key_id = $1`,
      [keyId, minutes],
    );

  it('A4 keeps neither its tokens nor the sign-in behind them in any table, stream or log', async () => {
    const { access_token, refresh_token } = await granted();
    for (const secret of [access_token, refresh_token, owner.token])
      expect(await tracesOf(stack, secret.slice(-24))).toEqual([]);
  });

  it('gives windows that share a refresh token the same tokens, at once or minutes later', async () => {
    const grant = await granted();
    const [first, second] = await Promise.all([1, 2].map(() => grant.refresh(grant.refresh_token)));
    await backdateTrades(grant.keyId, 50);
    const { access_token, refresh_token } = await grant.refresh(grant.refresh_token);
    expect([first, second]).toMatchObject(Array(2).fill({ access_token, refresh_token }));
    expect((await me(access_token)).body.key.id).toBe(grant.keyId);
    expect((await me((await grant.refresh(refresh_token)).access_token)).status).toBe(200);
  });

  it.each(['an hour later', 'after its successor'])(
    'A4 revokes the grant when a spent refresh token comes back %s',
    async (when) => {
      const grant = await granted();
      let latest = await grant.refresh(grant.refresh_token);
      if (when === 'an hour later') await backdateTrades(grant.keyId, 61);
      else latest = await grant.refresh(latest.refresh_token);
      expect((await grant.refresh(grant.refresh_token)).error).toBe('invalid_grant');
      expect((await me(latest.access_token)).status).toBe(401);
      expect((await grant.refresh(latest.refresh_token)).error).toBe('invalid_grant');
    },
  );

  it('A4 revokes the grant when two holders share more than 24 refreshes in a row', async () => {
    const grant = await granted();
    let latest = grant;
    const bothRefresh = async () => {
      const { refresh_token } = latest;
      latest = await grant.refresh(refresh_token);
      return (await grant.refresh(refresh_token)).error;
    };
    await bothRefresh();
    // One that is not shared starts the count again.
    latest = await grant.refresh(latest.refresh_token);
    for (let shared = 0; shared < 24; shared++) expect(await bothRefresh()).toBeUndefined();
    expect(await bothRefresh()).toBe('invalid_grant');
    expect((await me(latest.access_token)).status).toBe(401);
  });

  it.each(['access_token', 'refresh_token'])(
    'A4 lets its own client revoke a grant by the %s',
    async (kind) => {
      const grant = await granted();
      const revoke = (client_id) =>
        post('/oauth/revoke', new URLSearchParams({ client_id, token: grant[kind] }));
      await revoke((await register()).client_id);
      expect((await me(grant.access_token)).status).toBe(200);
      expect((await revoke(grant.client_id)).status).toBe(200);
      expect((await me(grant.access_token)).status).toBe(401);
      expect((await grant.refresh(grant.refresh_token)).error).toBe('invalid_grant');
    },
  );

  it("A4 ends a removed person's grants", async () => {
    const editor = await owner.addPerson('editor');
    const grant = await granted(editor);
    await owner.ok.delete(`/people/${editor.id}`);
    expect((await grant.refresh(grant.refresh_token)).error).toBe('invalid_grant');
  });
});

inBrowser('the consent page', () => {
  it('signs the person in, names the client as text, and narrows the key', async () => {
    const client = createServer((_request, response) => response.end('Connected')).listen(0, '127.0.0.1');
    await once(client, 'listening');
    onTestFinished(() => void client.close());
    const host = `127.0.0.1:${client.address().port}`;
    const redirect_uri = `http://${host}/back`;
    const flow = await begin({ redirect_uri }, { client_name: '<b>Desk</b>', redirect_uris: [redirect_uri] });

    const page = await openSignedOut(`${stack.url}/consent?${flow.query}`, [`http://${host}`]);
    await field(page, 'Email').fill(owner.email);
    await field(page, 'Password').fill(PASSWORD);
    await button(page, 'Sign in').click();
    await sees(page, 'Connect “<b>Desk</b>” to Vouch?');
    await sees(page, host);
    expect(await seriousFindings(page)).toEqual([]);
    await page.getByPlaceholder('All of yours').click();
    await page.getByRole('option', { name: /general/i }).click();
    await page.keyboard.press('Escape');
    await field(page, 'May read').selectOption('open');
    await button(page, 'Allow').click();
    await sees(page, 'Connected');

    const { body } = await me((await flow.trade(page.url())).access_token);
    expect(body).toMatchObject({ kind: 'key', max_sensitivity: 'open', scopes: [{ slug: 'general' }] });
  });
});
