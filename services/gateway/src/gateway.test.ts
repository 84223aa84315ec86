// The gateway alone, with its settings turned down and the services' answers stood in for.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { credentials, loadPackageDefinition, status } from '@grpc/grpc-js';
import { loadSync } from '@grpc/proto-loader';
import { protoPath as healthProto } from 'grpc-health-check';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { Calls, startService } from '#bus';
import { getMe, VouchError } from '#contracts';
import { GrpcClient } from '../../../testing/doors/grpc-client.js';
import { Client, eventually, freePort, startServers, temporaryFolder } from '../../../testing/index.js';
import { gatewayService } from './index.js';
import { FAILED_SIGN_INS_A_MINUTE } from './relay/rate-limits.js';

const token = 'vouch_key_one';
const LOCAL = { 'grpc.enable_http_proxy': 0 };

let servers;
beforeAll(async () => {
  servers = await startServers();
});
afterAll(() => servers.dispose());

async function gateway(settings = {}, answer = async () => ({})) {
  const [http, port] = [await freePort(), await freePort()];
  const env = {
    ...servers.env,
    VOUCH_HTTP_PORT: `${http}`,
    VOUCH_GRPC_PORT: `${port}`,
    VOUCH_LOG_LEVEL: 'silent',
    ...settings,
  };
  const running = await startService(gatewayService, { env, listen: true });
  const grpc = new GrpcClient(`127.0.0.1:${port}`);
  onTestFinished(async () => {
    grpc.close();
    await running.stop();
  });
  const forward = vi.spyOn(running.app.get(Calls), 'forward').mockImplementation(answer);
  const url = `http://127.0.0.1:${http}`;
  const mcp = (headers = {}) =>
    fetch(`${url}/mcp`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json', ...headers },
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'ping' }),
    });
  return { ...running, url, port, forward, grpc, mcp, rest: new Client(url, token) };
}

/** An answer that waits to be let go. */
function held() {
  let release;
  const answer = new Promise((resolve) => (release = () => resolve({})));
  return { answer: () => answer, release };
}

it("counts a credential's requests over all doors together, and says how long to wait", async () => {
  const { url, rest, grpc, mcp } = await gateway({ VOUCH_RATE_LIMIT: '3' });
  expect((await rest.get('/me')).status).toBe(200);
  await grpc.call('GetMe', {}, { token });
  expect((await mcp()).status).toBe(200);

  const refused = await rest.get('/me');
  expect(refused).toMatchObject({ status: 429, body: { code: 'rate_limited' } });
  expect(refused.headers.get('retry-after')).toMatch(/^[1-9]\d?$/);
  expect((await mcp()).status).toBe(429);
  const error = await grpc.call('GetMe', {}, { token }).catch((failure) => failure);
  expect([error.code, error.metadata.get('retry-after').length]).toEqual([status.RESOURCE_EXHAUSTED, 1]);
  expect((await new Client(url, 'vouch_key_two').get('/me')).status).toBe(200);
});

it.each([
  ['whatever X-Forwarded-For claims', {}, 429],
  ['as a trusted proxy reports it', { VOUCH_TRUSTED_PROXIES: '127.0.0.0/8' }, 401],
  ['unless the rate limit is off', { VOUCH_RATE_LIMIT: '0' }, 401],
])('limits failed sign-ins per address, %s', async (_, settings, fromElsewhere) => {
  const { rest, forward } = await gateway(settings);
  const signIn = async (from = '192.0.2.1') =>
    (await rest.post('/auth/sign-in', {}, { 'x-forwarded-for': from })).status;
  expect(await signIn()).toBe(200);
  forward.mockRejectedValue(new VouchError('unauthenticated', 'Wrong password.'));
  for (let failed = 0; failed < FAILED_SIGN_INS_A_MINUTE; failed++) expect(await signIn()).toBe(401);
  expect(await signIn()).toBe(settings.VOUCH_RATE_LIMIT ? 401 : 429);
  expect(await signIn('192.0.2.2')).toBe(fromElsewhere);
});

it("answers 503 past a sender's share of the calls, and serves again after it", async () => {
  const { answer, release } = held();
  const { rest, grpc, forward } = await gateway({ VOUCH_MAX_CALLS: '4' }, answer);
  const waiting = [rest.get('/me'), rest.get('/me')];
  await eventually(() => forward.mock.calls.length === 2);
  const refused = await rest.get('/me');
  expect([refused.status, refused.body.code, refused.headers.get('retry-after')]).toEqual([
    503,
    'unavailable',
    '1',
  ]);
  await expect(grpc.call('GetMe', {}, { token })).rejects.toMatchObject({ code: status.UNAVAILABLE });
  release();
  await Promise.all(waiting);
  expect((await rest.get('/me')).status).toBe(200);
});

it('refuses large bodies while 100 MB of the same sender or 200 MB of all are held, and still takes small ones', async () => {
  const { answer, release } = held();
  let waits = true;
  const { url, forward } = await gateway({}, async (call) => (waits && call !== getMe ? answer() : {}));
  const [one, two, three] = ['one', 'two', 'three'].map((name) => new Client(url, `vouch_key_${name}`));
  const content = 'x'.repeat(19.5 * 1024 * 1024);
  const upload = new FormData();
  upload.set('file', new File([content], 'notes.txt'));
  const waiting = [];
  async function hold(sender) {
    waits = true;
    forward.mockClear();
    waiting.push(...Array.from({ length: 5 }, () => sender.post('/sources', { content })));
    await eventually(() => forward.mock.calls.filter(([call]) => call !== getMe).length === 5);
    waits = false;
  }
  const statusOf = async (sender, body) => (await sender.post('/sources', body)).status;
  await hold(one);
  expect([await statusOf(one, { content }), await statusOf(two, { content })]).toEqual([503, 202]);
  await hold(two);
  expect([await statusOf(three, upload), await statusOf(three, {})]).toEqual([503, 202]);
  release();
  await Promise.all(waiting);
  expect(await statusOf(one, upload)).toBe(202);
});

it('refuses a stalled upload with an invalid key without waiting for its body', async () => {
  const { url } = await gateway({}, () => Promise.reject(new VouchError('unauthenticated', 'Unknown.')));
  const headers = {
    authorization: 'Bearer wrong',
    'content-type': 'application/json',
    'content-length': 20_000_000,
  };
  const stalled = request(`${url}/api/v1/sources`, { method: 'POST', headers });
  onTestFinished(() => stalled.destroy());
  stalled.write('{"content": "');
  const [response] = await once(stalled, 'response');
  expect(response.statusCode).toBe(401);
});

it('answers the requests in hand before it stops', async () => {
  const { answer, release } = held();
  const { rest, grpc, forward, stop } = await gateway({}, answer);
  const waiting = [rest.get('/me'), grpc.call('GetMe', {}, { token })];
  await eventually(() => forward.mock.calls.length === 2);
  forward.mockResolvedValue({});
  const stopping = stop();
  await eventually(async () => (await rest.get('/me')).status === 503);
  release();
  expect(await Promise.all(waiting)).toMatchObject([{ status: 200 }, { me: {} }]);
  await stopping;
});

it('M6 streams an export page by page, and breaks the connection when a page fails', async () => {
  const { answer, release } = held();
  const { url, forward } = await gateway({}, async () => {
    await answer();
    throw new VouchError('unavailable', 'Down.');
  });
  forward.mockResolvedValueOnce({ items: ['{"n":1}'], next_cursor: 'more' });
  const response = await fetch(`${url}/api/v1/export`, { headers: { authorization: `Bearer ${token}` } });
  const reader = response.body.getReader();
  expect(Buffer.from((await reader.read()).value).toString()).toBe('{"n":1}\n');
  release();
  await expect(reader.read()).rejects.toThrow('terminated');
});

it('keeps the cause of its own failure from the caller', async () => {
  const { rest, grpc } = await gateway({}, () => Promise.reject(new TypeError('a secret')));
  const detail = 'The gateway failed. Its log has the cause.';
  expect((await rest.get('/me')).body).toMatchObject({ status: 500, detail });
  await expect(grpc.call('GetMe', {}, { token })).rejects.toMatchObject({ details: `internal: ${detail}` });
});

it("waits for a service no longer than a gRPC caller's deadline", async () => {
  const { grpc, forward } = await gateway();
  await grpc.call('GetMe', {}, { token, deadline: Date.now() + 20_000 });
  await grpc.call('GetMe', {}, { token });
  const [withDeadline, without] = forward.mock.calls.map(([, , options]) => options.deadlineMs);
  expect(withDeadline).toBeLessThan(21_000);
  expect(without).toBe(30_000);
});

it('lets MCP in from the public address and the hosts named, also while governance is down', async () => {
  const settings = { VOUCH_PUBLIC_URL: 'https://vouch.example', VOUCH_MCP_ALLOWED_HOSTS: 'App.example' };
  const { mcp } = await gateway(settings, () => Promise.reject(new VouchError('unavailable', 'Down.')));
  const from = async (name) => (await mcp({ origin: `https://${name}.example` })).status;
  expect([await from('vouch'), await from('app'), await from('other')]).toEqual([200, 200, 403]);
});

it('serves gRPC health and reflection with no credential', async () => {
  const { port } = await gateway();
  const reflectionProto = 'node_modules/@grpc/reflection/build/proto/grpc/reflection/v1/reflection.proto';
  const { grpc } = loadPackageDefinition(loadSync([healthProto, reflectionProto], { enums: String }));
  const [health, reflection] = [grpc.health.v1.Health, grpc.reflection.v1.ServerReflection].map(
    (Service) => new Service(`127.0.0.1:${port}`, credentials.createInsecure(), LOCAL),
  );
  onTestFinished(() => [health, reflection].forEach((client) => client.close()));

  const checked = await new Promise((resolve) => health.check({}, (_, response) => resolve(response)));
  expect(checked).toEqual({ status: 'SERVING' });
  const [described] = await reflection
    .serverReflectionInfo()
    .end({ fileContainingSymbol: 'vouch.v1.RecallService' })
    .toArray();
  expect(described.fileDescriptorResponse.fileDescriptorProto[0].toString()).toContain('Searches by meaning');
});

it('serves gRPC over TLS when given a certificate', async ({ skip }) => {
  const folder = temporaryFolder();
  onTestFinished(() => folder.remove());
  const [cert, key] = ['cert.pem', 'key.pem'].map((name) => join(folder.path, name));
  const selfSigned = 'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost'.split(' ');
  if (spawnSync('openssl', [...selfSigned, '-keyout', key, '-out', cert]).error)
    skip('openssl is not installed');

  const { port, grpc } = await gateway({ VOUCH_GRPC_CERT_FILE: cert, VOUCH_GRPC_KEY_FILE: key });
  const secure = new GrpcClient(`localhost:${port}`, credentials.createSsl(readFileSync(cert)));
  onTestFinished(() => secure.close());
  expect(await secure.call('GetMe', {}, { token })).toHaveProperty('me');
  await expect(grpc.call('GetMe', {}, { token })).rejects.toMatchObject({ code: status.UNAVAILABLE });
});

it('names the setting that keeps it from starting', async () => {
  const { port } = await gateway();
  await expect(gateway({ VOUCH_GRPC_PORT: `${port}` })).rejects.toThrow(
    /^VOUCH_GRPC_PORT: .* already in use\.$/,
  );
  await expect(gateway({ VOUCH_GRPC_CERT_FILE: 'cert.pem' })).rejects.toThrow('set both or neither');
  await expect(gateway({ VOUCH_GRPC_CERT_FILE: 'LICENSE', VOUCH_GRPC_KEY_FILE: 'LICENSE' })).rejects.toThrow(
    'PEM',
  );
  await expect(gateway({ VOUCH_TRUSTED_PROXIES: 'all' })).rejects.toThrow('VOUCH_TRUSTED_PROXIES');
});
