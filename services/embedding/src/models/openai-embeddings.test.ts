import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { afterEach, beforeEach, expect, it, onTestFinished } from 'vitest';
import { PermanentFailure } from '#platform';
import { startScriptedEmbeddings } from '../../../../testing/fixtures/embedding/scripted-embeddings.js';
import { openAiEmbeddings } from './openai-embeddings.js';

let endpoint, embed;

beforeEach(async () => {
  endpoint = await startScriptedEmbeddings();
  embed = await openAiEmbeddings(
    {
      VOUCH_EMBEDDING_PROVIDER: 'openai',
      OPENAI_BASE_URL: endpoint.url,
      OPENAI_API_KEY: 'a-key',
    },
    {},
  );
});
afterEach(() => endpoint.close());

it('gives unit vectors in the order asked, over several requests, and sends no empty string', async () => {
  const vectors = await embed([...Array(40).fill('budget'), 'office', ''], 'passage', 'background');
  expect(vectors.map((vector) => vector.indexOf(1))).toEqual([...Array(40).fill(0), 1, 5]);
  expect(endpoint.requests).toHaveLength(2);
  expect(endpoint.requests[1].input).not.toContain('');
  expect(endpoint.requests[1]).toMatchObject({
    path: '/v1/embeddings',
    authorization: 'Bearer a-key',
    model: 'text-embedding-3-small',
    encoding_format: 'float',
  });
});

it.each([
  ['an index of 0, as Gemini does', [{ embedding: [1, 0] }, { index: 1, embedding: [0, 1] }]],
  ['an index of 0, out of order', [{ index: 1, embedding: [0, 1] }, { embedding: [1, 0] }]],
  ['every index', [{ embedding: [1, 0] }, { embedding: [0, 1] }]],
])('reads a reply that leaves out %s', async (_case, data) => {
  endpoint.intercept = () => ({ body: { data } });
  const vectors = await embed(['budget', 'office'], 'passage', 'background');
  expect(vectors.map((vector) => vector.indexOf(1))).toEqual([0, 1]);
});

it.each([
  ['a wrong key', { status: 401 }],
  ['a rate limit', { status: 429 }],
  ['a fault', { status: 500 }],
  ['a reply of another shape', { body: { embeddings: [] } }],
  ['a missing vector', { body: { data: [] } }],
  ['a vector of another size', { body: { data: [{ index: 0, embedding: [1, 2] }] } }],
])('takes %s for an outage', async (_case, answer) => {
  await embed(['budget'], 'query', 'interactive');
  endpoint.intercept = () => answer;
  await expect(embed(['office'], 'query', 'interactive')).rejects.toMatchObject({ code: 'unavailable' });
});

it.each([{ status: 403 }, { status: 500 }, { body: { data: [] } }])(
  'takes %j for the failure of a text when other texts are embedded, and for an outage when none is',
  async (answer) => {
    endpoint.intercept = ([text]) => (text === 'office' ? answer : undefined);
    await expect(embed(['office'], 'passage', 'interactive')).rejects.toThrow(PermanentFailure);
    endpoint.intercept = () => answer;
    await expect(embed(['office'], 'passage', 'interactive')).rejects.toMatchObject({ code: 'unavailable' });
  },
);

it("takes a refused input for that input's failure, and does not repeat the endpoint's words", async () => {
  endpoint.intercept = ([text]) => ({ status: 400, body: { error: { message: `Cannot read ${text}` } } });
  const error = await embed(['office'], 'passage', 'background').catch((thrown) => thrown);
  expect(error.message).toBe('The embedding endpoint answered 400.');
  expect(error.code).toBeUndefined();
});

it('goes through the proxy that is set, unless NO_PROXY names the server', async () => {
  const tunnels = [];
  const proxy = createServer().on('connect', (request, socket) => {
    tunnels.push(request.url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    const inner = connect(Number(new URL(endpoint.url).port), '127.0.0.1');
    for (const end of [socket, inner]) end.on('error', () => undefined);
    socket.pipe(inner).pipe(socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  const address = `http://127.0.0.1:${proxy.address().port}`;
  const ask = async (url, env) =>
    (await openAiEmbeddings({ VOUCH_EMBEDDING_PROVIDER: 'openai', OPENAI_BASE_URL: url }, env))(
      ['budget'],
      'query',
      'interactive',
    );

  expect(await ask(endpoint.url, { HTTP_PROXY: address, NO_PROXY: '127.0.0.1' })).toHaveLength(1);
  expect(tunnels).toHaveLength(0);
  expect(await ask(endpoint.url, { HTTP_PROXY: address })).toHaveLength(1);
  expect(tunnels).toHaveLength(1);
  // The scripted endpoint has no TLS, so this gets no further than the tunnel.
  await expect(ask(endpoint.url.replace('http', 'https'), { HTTPS_PROXY: address })).rejects.toThrow();
  expect(tunnels).toHaveLength(2);
});
