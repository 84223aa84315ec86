import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { tinyModelFiles, writeFiles } from '../../../../testing/fixtures/embedding/tiny-model.js';
import { JUDGING_MODEL, READING_MODEL, RERANKING_MODEL } from './built-in-models.js';
import { ModelStore } from './model-store.js';

let root, env, hub, files, requests, tunnels;

beforeEach(async () => {
  root = mkdtempSync(join(tmpdir(), 'vouch-store-'));
  files = tinyModelFiles();
  requests = [];
  tunnels = 0;
  hub = createServer((request, response) => {
    const name = request.url.replace(/^.*\/resolve\/\w+\//, '');
    requests.push(request.url);
    if (typeof files[name] === 'function') files[name](response);
    else response.writeHead(files[name] ? 200 : 404).end(files[name]);
  });
  // It doubles as a proxy to itself.
  hub.on('connect', (_request, socket) => {
    tunnels++;
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    const inner = connect(hub.address().port, '127.0.0.1');
    for (const end of [socket, inner]) end.on('error', () => undefined);
    socket.pipe(inner).pipe(socket);
  });
  await once(hub.listen(0, '127.0.0.1'), 'listening');
  env = { VOUCH_MODEL_DIR: join(root, 'cache'), HF_ENDPOINT: `http://127.0.0.1:${hub.address().port}/` };
});

afterEach(() => {
  hub.close().closeAllConnections();
  rmSync(root, { recursive: true });
});

const get = (name = 'acme/tiny', onProgress = undefined) => new ModelStore(env).get(name, onProgress);
const cached = () => readdirSync(env.VOUCH_MODEL_DIR);

it('fetches and converts once, and then needs no network', async () => {
  const stages = new Set();
  const model = await get('acme/tiny', ({ stage }) => stages.add(stage));
  expect([...stages]).toEqual(['downloading', 'converting']);
  expect(readdirSync(model.folder)).not.toContain('model.safetensors');

  requests.length = 0;
  expect(await get()).toEqual(model);
  expect(requests).toEqual([]);
});

it.each([
  [READING_MODEL, '[0-9a-f]{40}'],
  [RERANKING_MODEL, '[0-9a-f]{40}'],
  ['acme/tiny', 'main'],
])('fetches %s at the revision %s, and knows it by its name alone', async (name, revision) => {
  expect(await get(name)).toEqual({ id: name, folder: join(env.VOUCH_MODEL_DIR, name.replace('/', '--')) });
  for (const path of requests) expect(path).toMatch(new RegExp(`^/${name}/resolve/${revision}/`));
});

it('fetches the base of the judging model at a fixed revision', async () => {
  expect((await get(JUDGING_MODEL)).id).toBe(JUDGING_MODEL);
  for (const path of requests)
    expect(path).toMatch(/^\/cross-encoder\/nli-MiniLM2-L6-H768\/resolve\/[0-9a-f]{40}\//);
});

it('reports the bytes of the weights, from a hub that serves ranges', async () => {
  const weights = files['model.safetensors'];
  files['model.safetensors'] = (response) =>
    response.req.headers.range
      ? response.writeHead(206, { etag: '"a"', 'content-range': `bytes 0-0/${weights.length}` }).end('x')
      : response.end(weights);
  const reports = [];
  await get('acme/tiny', (progress) => reports.push(progress));
  expect(reports.at(-2)).toMatchObject({
    stage: 'downloading',
    received: weights.length,
    total: weights.length,
  });
});

it('lets several fetch the same model at once', async () => {
  const models = await Promise.all([get(), get(), get()]);
  expect(new Set(models.map(({ folder }) => folder)).size).toBe(1);
  expect(cached()).toEqual(['acme--tiny']);
});

it('goes through the proxy that is set', async () => {
  env.HTTP_PROXY = env.HF_ENDPOINT;
  await get();
  expect(tunnels).toBeGreaterThan(0);
});

const cutOff = (response) =>
  response.writeHead(200, { 'content-length': 999 }).write('x', () => response.destroy());

it.each([
  ['a broken download', { 'model.safetensors': cutOff }, /Could not fetch model.safetensors from 127.0.0.1/],
  ['a refusal', { 'onnx/model_quantized.onnx': (response) => response.writeHead(403).end() }, /answered 403/],
  [
    'a revision that the hub lacks',
    { 'config.json': (response) => response.writeHead(404, { 'x-error-code': 'RevisionNotFound' }).end() },
    /answered 404/,
  ],
  ["a sign-in page in a file's place", { 'config.json': '<html>' }, /config.json is not JSON/],
  [
    'weights that are not safetensors',
    { 'model.safetensors': 'version 1 of a pointer' },
    /not in the safetensors/,
  ],
  [
    'weights cut short',
    { 'model.safetensors': tinyModelFiles()['model.safetensors'].subarray(0, -9) },
    /cut short/,
  ],
  [
    'an architecture with no converter',
    { 'config.json': '{"model_type": "mpnet"}' },
    /neither onnx\/model.onnx/,
  ],
])('keeps nothing after %s, says why, and succeeds later', async (_case, faults, reason) => {
  Object.assign(files, faults);
  await expect(get()).rejects.toThrow(reason);
  expect(cached()).toEqual([]);

  files = tinyModelFiles();
  expect((await get()).id).toBe('acme/tiny');
});

it("M7 names a folder's model by its weights, not by where it is", async () => {
  const here = await get(writeFiles(join(root, 'a', 'mine'), files));
  const there = await get(writeFiles(join(root, 'b', 'mine'), files));
  const retrained = await get(writeFiles(join(root, 'a', 'mine'), tinyModelFiles({ seed: 2 })));
  expect(there.id).toBe(here.id);
  expect(retrained.id).not.toBe(here.id);
  expect(requests).toEqual([]);
});

it('does not take a missing folder for a hub name', async () => {
  await expect(get('./models/absent')).rejects.toThrow(/no such folder/);
  expect(requests).toEqual([]);
});
