import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { inspect } from 'node:util';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { ROUTES } from '../../../services/gateway/src/relay/routes.js';
import { Vouch, VouchError } from './index.js';

const answer =
  (status, body, headers = {}) =>
  (response) =>
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
const problem = (status, code, headers?) => answer(status, { code, detail: `It is ${code}.` }, headers);
const hangUp = (response) => response.destroy();
const silence = () => undefined;

/** A server that gives these answers in turn, and the last one from then on. */
async function serve(...answers) {
  const seen = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    seen.push({ method, url, headers, body: await text(request) });
    (answers[seen.length - 1] ?? answers.at(-1))(response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  return { seen, url, vouch: new Vouch({ url, token: 'the-token' }) };
}

/** Skips the pauses between attempts, and gives their lengths. */
function skipPauses() {
  const pauses = [];
  const real = setTimeout;
  const spy = vi.spyOn(globalThis, 'setTimeout').mockImplementation((run, ms, ...rest) => {
    if (run.name !== 'end') return real(run, ms, ...rest);
    pauses.push(ms);
    return real(run, 0);
  });
  onTestFinished(() => spy.mockRestore());
  return pauses;
}

describe('the SDK', () => {
  it('has a method for every operation of the REST API, on its route', async () => {
    const { vouch, seen } = await serve(answer(200, {}));
    for (const { id, method, path } of ROUTES) {
      expect(vouch[id], id).toBeTypeOf('function');
      const names = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => [name, name]);
      if (id === 'exportMemories') await vouch.exportMemories().next();
      else await vouch[id](id === 'importMemories' ? '' : Object.fromEntries(names));
      expect(seen.at(-1).method, id).toBe(method.toUpperCase());
      expect(seen.at(-1).url, id).toMatch(new RegExp(`^(/api/v1)?${path.replace(/[{}]/g, '')}$`));
    }
    expect(seen.length).toBeGreaterThan(50);
  });

  it('retries a write under one idempotency key, waiting as long as Retry-After says', async () => {
    const pauses = skipPauses();
    const limited = problem(429, 'rate_limited', { 'retry-after': '20' });
    const { vouch, seen } = await serve(hangUp, limited, answer(502, '<html>'), answer(201, { ok: 1 }));
    expect(await vouch.remember({ content: 'One' })).toEqual({ ok: 1 });
    await vouch.remember({ content: 'Two' });

    const keys = seen.map(({ headers }) => headers['idempotency-key']);
    expect(keys.map((key) => key === keys[0])).toEqual([true, true, true, true, false]);
    expect(pauses.map((ms) => Math.floor(ms / 1000))).toEqual([0, 20, 2]);
  });

  it.each([
    ['a refusal', problem(403, 'forbidden'), 'forbidden', 1],
    ['a full quota', problem(429, 'quota_exceeded'), 'quota_exceeded', 1],
    ['a wait of an hour', problem(429, 'rate_limited', { 'retry-after': '3600' }), 'rate_limited', 1],
    ['another kind of server', answer(200, '<html>'), 'internal', 1],
    ['a lasting outage', problem(503, 'unavailable'), 'unavailable', 4],
    ['a dead connection', hangUp, 'unreachable', 4],
  ])('gives up on %s', async (_name, failure, code, attempts) => {
    skipPauses();
    const { vouch, seen } = await serve(failure);
    const error = await vouch.getMe().catch((error) => error);
    expect(error).toBeInstanceOf(VouchError);
    expect([error.code, seen.length]).toEqual([code, attempts]);
  });

  it('times out, also in the middle of a body, and stops when its signal does', async () => {
    for (const stall of [silence, (response) => response.write('{')]) {
      const { vouch } = await serve(stall);
      await expect(vouch.getMe({}, { timeoutMs: 50, retries: 0 })).rejects.toMatchObject({ code: 'timeout' });
    }
    const caller = new AbortController();
    const { vouch, seen } = await serve(() => caller.abort(new Error('Enough.')));
    await expect(vouch.getMe({}, { signal: caller.signal })).rejects.toThrow('Enough.');
    expect(seen).toHaveLength(1);
  });

  it('keeps values in their place in a URL, and its token out of logs', async () => {
    const { vouch, seen } = await serve(answer(200, {}));
    await vouch.getBrief({ slug: 'a/b?c', subject: 'x&y=z' });
    await vouch.listMemories({ tag: ['a', 'b'], is_current: false, scope: undefined });
    await expect(vouch.getMemory({ id: '' })).rejects.toMatchObject({ code: 'invalid_request' });
    expect(seen.map(({ url }) => url)).toEqual([
      '/api/v1/scopes/a%2Fb%3Fc/brief?subject=x%26y%3Dz',
      '/api/v1/memories?tag=a&tag=b&is_current=false',
    ]);
    expect(inspect(vouch, { depth: 5 })).not.toContain('the-token');
  });

  it('sends through a given fetch, also where crypto.randomUUID is missing', async () => {
    const { url, seen } = await serve(answer(200, {}));
    const missing = vi.spyOn(crypto, 'randomUUID').mockImplementation(() => expect.unreachable());
    onTestFinished(() => missing.mockRestore());
    const given = vi.fn(fetch);
    await new Vouch({ url, fetch: given }).remember({ content: 'One' }, { keepalive: true });
    expect(given.mock.calls).toMatchObject([[`${url}/api/v1/memories`, { keepalive: true }]]);
    expect(seen[0].headers['idempotency-key']).toBeDefined();
  });

  it('throws when an export is broken off', async () => {
    let open;
    const { vouch } = await serve((response) => (open = response).write('{"a":1}\n{"b"'));
    const lines = vouch.exportMemories();
    expect((await lines.next()).value).toBe('{"a":1}');
    open.destroy();
    await expect(lines.next()).rejects.toMatchObject({ code: 'unreachable' });
  });
});
