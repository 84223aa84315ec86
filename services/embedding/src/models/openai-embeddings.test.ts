import { afterEach, beforeEach, expect, it } from 'vitest';
import { startScriptedEmbeddings } from '../../../../testing/fixtures/embedding/scripted-embeddings.js';
import { openAiEmbeddings } from './openai-embeddings.js';

let endpoint, embed;

beforeEach(async () => {
  endpoint = await startScriptedEmbeddings();
  embed = await openAiEmbeddings({
    VOUCH_EMBEDDING_PROVIDER: 'openai',
    OPENAI_BASE_URL: endpoint.url,
    OPENAI_API_KEY: 'a-key',
  });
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

it("takes a refused input for that input's failure, and does not repeat the endpoint's words", async () => {
  endpoint.intercept = ([text]) => ({ status: 400, body: { error: { message: `Cannot read ${text}` } } });
  const error = await embed(['office'], 'passage', 'background').catch((thrown) => thrown);
  expect(error.message).toBe('The embedding endpoint answered 400.');
  expect(error.code).toBeUndefined();
});
