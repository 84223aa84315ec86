import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, it, onTestFinished, vi } from 'vitest';
import { qdrantClient } from './qdrant-client.js';

it('gives fetch no dispatcher of another undici, which Node 26 refuses, and keeps its headers', async () => {
  const server = createServer(({ headers }, response) =>
    response.end(JSON.stringify({ result: { collections: [{ name: headers['api-key'] }] } })),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const fetching = vi.spyOn(globalThis, 'fetch');
  onTestFinished(() => {
    fetching.mockRestore();
    server.close().closeAllConnections();
  });

  const url = `http://127.0.0.1:${server.address().port}`;
  const { collections } = await qdrantClient({ url, headers: { 'api-key': 'a-key' } }).getCollections();
  expect(collections).toEqual([{ name: 'a-key' }]);
  expect(fetching.mock.lastCall[1].dispatcher).toBeUndefined();
});
