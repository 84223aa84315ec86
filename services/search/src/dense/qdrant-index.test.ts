import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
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
  await new QdrantStore({ url, apiKey: 'a key', installation: 'test' }).dropAll();
  expect(requests).toMatchObject([
    { url: '/qdrant/collections', headers: { 'api-key': 'a key', 'accept-encoding': 'identity' } },
  ]);
});
