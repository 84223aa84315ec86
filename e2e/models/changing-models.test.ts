// One installation's life, in order: no model, a local one, a mistyped one, a change to a remote one, its outage, and a rolling change.
import { cpSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { ModelStore, READING_MODEL } from '../../services/embedding/src/runners/index.js';
import { startScriptedEmbeddings } from '../../testing/fixtures/embedding/scripted-embeddings.js';
import { eventually, startVouch, temporaryFolder } from '../../testing/e2e/index.js';
import { startReplica } from '../../testing/replica.js';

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
const vectors = () => vouch.sql('select memory_id, model from embedding.published_vectors_v2');

async function search(query) {
  const { items, degraded } = await owner.ok.post('/search', { query, rerank: false });
  return { found: items.map(({ memory }) => memory.content), degraded };
}

const foundByMeaning = (query, content) =>
  eventually(async () => expect(await search(query)).toEqual({ found: [content], degraded: false }));

it('C8 R5 with no model, it saves, finds by words, and says what is wrong', async () => {
  await remember(BUDGET);
  expect(await search('budget')).toEqual({ found: [BUDGET], degraded: true });
  expect(await owner.ok.post('/context', { query: 'budget' })).toMatchObject({
    items: [{ memory: { content: BUDGET } }],
    degraded: true,
  });
  expect(await owner.idle()).toMatchObject({ blocked: 1, services: { embedding: 'degraded' } });
  expect(vouch.log()).toMatch(/house-model is not available.*no such folder.*Check VOUCH_EMBEDDING_MODEL/);
});

it('C8 catches up unaided when the model appears', async () => {
  const draft = join(temporary.path, 'draft');
  cpSync((await new ModelStore().get(READING_MODEL)).folder, draft, { recursive: true });
  renameSync(draft, modelFolder);
  await foundByMeaning('marketing spend', BUDGET);
  // Without its source on record, a restart with another model could not go on using this one.
  expect(await vouch.sql('select role, source from embedding.models')).toEqual([
    { role: 'active', source: { name: modelFolder } },
  ]);
  expect(await owner.idle()).toMatchObject({ blocked: 0, services: { embedding: 'up' } });
});

it('M7 R5 goes on finding by meaning, and says so, when a new model does not load', async () => {
  await vouch.restart({ VOUCH_EMBEDDING_MODEL: join(temporary.path, 'mistyped') });
  await eventually(async () =>
    expect(await search('marketing spend')).toEqual({ found: [BUDGET], degraded: true }),
  );
  expect((await status()).services.embedding).toBe('degraded');

  await vouch.restart({ VOUCH_EMBEDDING_MODEL: modelFolder });
  await foundByMeaning('marketing spend', BUDGET);
});

it('M7 M6 R5 rebuilds for a new model behind new writes, losing nothing and reviving nothing', async () => {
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
  // The earlier model answers until the switch, also for what is written meanwhile.
  await eventually(async () => {
    expect(await search('marketing spend')).toMatchObject({ degraded: true });
    expect((await search('marketing spend')).found).toContain(BUDGET);
    expect((await search('Portugal headquarters relocation')).found).toContain(OFFICE);
  });
  expect(await owner.ok.post('/context', { query: 'ad budget' })).toMatchObject({
    text: expect.stringContaining(BUDGET),
    degraded: true,
  });

  const erased = (await owner.all('/memories')).find(({ content }) => content === held);
  await owner.ok.delete(`/memories/${erased.id}`);
  await eventually(async () => (await vectors()).every(({ memory_id }) => memory_id !== erased.id));
  release();
  // Both models find this by meaning, so no answer may lack it around the switch.
  let answer;
  do {
    answer = await search('spend');
    expect(answer.found).toContain(BUDGET);
  } while (answer.degraded);
  await owner.idle();

  const stored = await eventually(async () => {
    const rows = await vectors();
    return rows.length === ARCHIVED + 1 && rows;
  });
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

it('M7 builds for a new model while a replica of the old one runs, and gives up on a text that it refuses', async () => {
  const parcel = (await owner.all('/memories')).find(({ content }) => content === PARCEL);
  endpoint.requests.length = 0;
  endpoint.intercept = (texts) => (texts.includes(PARCEL) ? { status: 400 } : undefined);
  const replica = await startReplica(vouch, 'embedding', { VOUCH_EMBEDDING_MODEL: 'later' });
  onTestFinished(() => replica.kill());

  await eventually(async () => expect(await status()).toMatchObject({ pending: 2, failed: 1 }));
  expect(await vouch.operator.all('/dead-letters')).toMatchObject([
    { target_id: parcel.id, service: 'embedding', reason: 'The embedding endpoint answered 400.' },
  ]);
  expect(await vectors()).toHaveLength(2 * (ARCHIVED + 2) - 1);
  expect(await search('shipment')).toEqual({ found: [PARCEL], degraded: true });
  const asked = endpoint.requests.filter(({ input }) => input.some((text) => text.startsWith('Archive')));
  expect(new Set(asked.map(({ model }) => model))).toEqual(new Set(['later']));

  // A replica that starts tries the refused text again, and nothing else is left to embed.
  await vouch.stop();
  await replica.kill();
  endpoint.requests.length = 0;
  endpoint.intercept = () => undefined;
  await vouch.start({ VOUCH_EMBEDDING_MODEL: 'later' });
  await foundByMeaning('shipment', PARCEL);
  expect(await owner.idle()).toMatchObject({ failed: 0 });
  expect(await vouch.sql('select role, model from embedding.published_models')).toEqual([
    { role: 'active', model: 'openai:later:6' },
  ]);
  expect(endpoint.requests.flatMap(({ input }) => input).join()).not.toContain('Archive entry');
});
