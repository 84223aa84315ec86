import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { isOutage, nameError } from '#platform';
import { QdrantStore } from './qdrant-index.js';

it('sends its key under the path of its address, and asks for answers that are not compressed', async () => {
  const requests = [];
  const server = createServer(({ url, headers }, response) => {
    requests.push({ url, headers });
    response.writeHead(200, { 'content-type': 'application/json' }).end('{"result":{"collections":[]}}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());

  const url = `http://127.0.0.1:${server.address().port}/qdrant/`;
  await new QdrantStore({ url, apiKey: 'a key', installation: 'test' }).keepOnly([]);
  expect(requests).toMatchObject([
    { url: '/qdrant/collections', headers: { 'api-key': 'a key', 'accept-encoding': 'identity' } },
  ]);
});

it.each([
  [400, false],
  [413, false],
  [422, false],
  [401, true],
  [404, true],
  [503, true],
])('C8 names the status %i, and waits it out: %s', async (status, waits) => {
  const server = createServer((_, response) => response.writeHead(status).end('{}'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());

  const store = new QdrantStore({ url: `http://127.0.0.1:${server.address().port}`, installation: 'test' });
  const error = await store.keepOnly([]).catch((thrown) => thrown);
  expect([isOutage(error), nameError(error)]).toEqual([waits, expect.stringContaining(String(status))]);
});
