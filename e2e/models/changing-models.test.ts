// One installation's life, in order: no model, a local one, a change to a remote one, and its outage.
import { cpSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { ModelStore, READING_MODEL } from '../../services/embedding/src/runners/index.js';
import { startScriptedEmbeddings } from '../../testing/fixtures/embedding/scripted-embeddings.js';
import { eventually, startVouch, temporaryFolder } from '../../testing/e2e/index.js';

const BUDGET = 'The ad budget is 40,000 euros a quarter.';
const OFFICE = 'The office moves to Porto.';
const PARCEL = 'The parcel leaves on Friday.';
const ARCHIVED = 40;

const temporary = temporaryFolder();
const modelFolder = join(temporary.path, 'house-model');
let vouch, endpoint, owner;

beforeAll(async () => {
  endpoint = await startScriptedEmbeddings();
  vouch = await startVouch({ VOUCH_EMBEDDING_MODEL: modelFolder });
  owner = await vouch.newWorkspace();
});

afterAll(async () => {
  endpoint.close();
  await vouch?.dispose();
  temporary.remove();
});

const remember = async (content) => (await owner.ok.post('/memories', { content, quick: true })).memory;
const status = () => owner.ok.get('/status');
const vectors = () => vouch.sql('select memory_id, model from embedding.published_vectors');

async function search(query) {
  const { items, degraded } = await owner.ok.post('/search', { query, rerank: false });
  return { found: items.map(({ memory }) => memory.content), degraded };
}

const foundByMeaning = (query, content) =>
  eventually(async () => expect(await search(query)).toEqual({ found: [content], degraded: false }));

it('C8 R5 with no model, it saves, finds by words, and says what is wrong', async () => {
  await remember(BUDGET);
  expect(await search('budget')).toEqual({ found: [BUDGET], degraded: true });
  expect(await owner.idle()).toMatchObject({ blocked: 1, services: { embedding: 'degraded' } });
  expect(vouch.log()).toMatch(/house-model is not available.*no such folder.*Check VOUCH_EMBEDDING_MODEL/);
});

it('C8 catches up unaided when the model appears', async () => {
  const draft = join(temporary.path, 'draft');
  cpSync((await new ModelStore().get(READING_MODEL)).folder, draft, { recursive: true });
  renameSync(draft, modelFolder);
  await foundByMeaning('marketing spend', BUDGET);
  expect(await owner.idle()).toMatchObject({ blocked: 0, services: { embedding: 'up' } });
});

it('M7 M6 rebuilds for a new model behind new writes, losing nothing and reviving nothing', async () => {
  const items = Array.from({ length: ARCHIVED }, (_, n) => ({ content: `Archive entry ${n}.`, quick: true }));
  await owner.ok.post('/memories/batch', { items });
  await owner.idle();

  let release;
  const released = new Promise((resolve) => (release = resolve));
  const isArchived = (text) => text.startsWith('Archive');
  endpoint.intercept = (texts) => (texts.some(isArchived) ? released : undefined);
  await vouch.restart({
    VOUCH_EMBEDDING_PROVIDER: 'openai',
    VOUCH_EMBEDDING_MODEL: 'topics',
    OPENAI_BASE_URL: endpoint.url,
  });
  const held = await eventually(
    () => endpoint.requests.flatMap(({ input }) => input).find(isArchived) ?? null,
  );

  const office = await remember(OFFICE);
  await eventually(async () =>
    expect(await vectors()).toContainEqual({ memory_id: office.id, model: 'openai:topics:6' }),
  );
  expect((await status()).idle).toBe(false);
  expect((await status()).pending).toBeGreaterThanOrEqual(ARCHIVED);
  expect(await search('budget')).toEqual({ found: [BUDGET], degraded: true });

  const erased = (await owner.all('/memories')).find(({ content }) => content === held);
  await owner.ok.delete(`/memories/${erased.id}`);
  await eventually(async () => (await vectors()).every(({ memory_id }) => memory_id !== erased.id));
  release();
  await owner.idle();

  const stored = await vectors();
  const kept = await owner.all('/memories');
  expect(kept).toHaveLength(ARCHIVED + 1);
  expect(stored.map(({ memory_id }) => memory_id).sort()).toEqual(kept.map(({ id }) => id).sort());
  expect(new Set(stored.map(({ model }) => model))).toEqual(new Set(['openai:topics:6']));
  await foundByMeaning('spend', BUDGET);
  await foundByMeaning('premises', OFFICE);
});

it('C8 R5 waits out an outage of the embedding endpoint', async () => {
  endpoint.intercept = () => ({ status: 503 });
  await remember(PARCEL);
  expect(await search('parcel')).toEqual({ found: [PARCEL], degraded: true });
  expect((await status()).services.embedding).toBe('degraded');

  endpoint.intercept = () => undefined;
  await foundByMeaning('shipment', PARCEL);
  expect(await owner.idle()).toMatchObject({ blocked: 0, failed: 0 });
});
