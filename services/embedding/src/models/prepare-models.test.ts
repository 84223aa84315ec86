import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { prepareModels } from './prepare-models.js';

it('says which model is missing, why and what to do, and gives up on a hub that is down', async () => {
  const hub = createServer((_request, response) => response.writeHead(503).end());
  await once(hub.listen(0, '127.0.0.1'), 'listening');
  const cache = mkdtempSync(join(tmpdir(), 'vouch-models-'));
  onTestFinished(() => {
    hub.close();
    rmSync(cache, { recursive: true });
  });

  const problems = await prepareModels({
    HF_ENDPOINT: `http://127.0.0.1:${hub.address().port}`,
    VOUCH_MODEL_DIR: cache,
    VOUCH_EMBEDDING_MODEL: join(cache, 'ours'),
  });
  expect(problems).toEqual([
    expect.stringMatching(/ours is not available\. There is no such folder.*Check VOUCH_EMBEDDING_MODEL/),
    expect.stringMatching(/all-MiniLM-L6-v2 is not available\..*answered 503\. Check the network/),
  ]);
});

it('refuses the openai provider with neither a key nor an endpoint', async () => {
  await expect(prepareModels({ VOUCH_EMBEDDING_PROVIDER: 'openai' })).rejects.toThrow(
    'VOUCH_EMBEDDING_PROVIDER: openai needs OPENAI_API_KEY or OPENAI_BASE_URL.',
  );
});
