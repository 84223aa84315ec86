import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { qdrantClient } from '../../services/search/src/dense/qdrant-client.js';
import { hasQdrantEngine, startQdrantEngine } from '../../testing/fixtures/qdrant/qdrant.js';
import { eventually, freePort, startVouch, type Vouch, type Workspace } from '../../testing/e2e/index.js';
import { startReplica } from '../../testing/replica.js';
import { BUDGET, contentsOf, EMAILS, found, OUTAGE, store } from './recall.js';

describe.runIf(hasQdrantEngine)('search on Qdrant', () => {
  let engine: Awaited<ReturnType<typeof startQdrantEngine>>;
  let vouch: Vouch;
  let owner: Workspace;
  let qdrant: QdrantClient;
  let budgetId: string;

  const collection = async () => (await qdrant.getCollections()).collections[0].name;
  const points = async () =>
    (await qdrant.scroll(await collection(), { limit: 100, with_payload: true })).points;
  const expectSoundAnswer = (query: string, content: string) =>
    eventually(async () => {
      const answer = await owner.ok.post('/search', { query });
      expect([contentsOf(answer), answer.degraded]).toEqual([[content], false]);
    });

  beforeAll(async () => {
    engine = await startQdrantEngine(await freePort());
    qdrant = qdrantClient({ url: engine.url });
    vouch = await startVouch({ QDRANT_URL: engine.url });
    owner = await vouch.newWorkspace();
    [{ id: budgetId }] = await store(owner, [
      BUDGET,
      { content: EMAILS, subject: 'user-4711', tags: ['etiquette'] },
    ]);
    await owner.idle();
  });
  afterAll(async () => {
    await vouch?.dispose();
    await engine?.stop();
  });

  it('R1 searches by meaning under filters, and tells Qdrant no text, tag or subject', async () => {
    await expectSoundAnswer('marketing spend', BUDGET);
    const query = 'how to word a message';
    expect(await found(owner, { query, subject: 'user-4711', tags: ['etiquette'] })).toEqual([EMAILS]);
    expect(await found(owner, { query })).toEqual([]);
    expect(await points()).toHaveLength(2);
    expect(JSON.stringify(await points())).not.toMatch(/budget|Dana|etiquette|user-4711/i);
  });

  it('R5 notices and repairs a lost entry, in one replica of two', async () => {
    const replica = await startReplica(vouch, 'search');
    onTestFinished(async () => void (await replica.stop()));
    await qdrant.delete(await collection(), { wait: true, points: [budgetId] });
    await expectSoundAnswer('marketing spend', BUDGET);
    expect(vouch.log()).toMatch(/looks after the index[^]*has lost entries/);
    expect(replica.output).not.toMatch(/looks after the index|has lost entries/);
  });

  it('R5 C8 answers from words while the index is down, and refills one that comes back empty', async () => {
    await engine.stop();
    await store(owner, [OUTAGE]);
    for (const path of ['/search', '/context']) {
      const answer = await owner.ok.post(path, { query: 'What caused the login outage?' });
      expect([contentsOf(answer), answer.degraded]).toEqual([[OUTAGE], true]);
    }
    expect((await owner.ok.get('/status')).services.search).toBe('degraded');

    engine = await startQdrantEngine(engine.port);
    await expectSoundAnswer('marketing spend', BUDGET);
    await expectSoundAnswer("why couldn't users sign in", OUTAGE);
    expect((await owner.idle()).failed).toBe(0);
  });

  it('R5 makes a dead letter of what Qdrant refuses, answers from words, and recovers once that is mended', async () => {
    const name = await collection();
    const vectors = { size: 2, distance: 'Cosine', multivector_config: { comparator: 'max_sim' } };
    await eventually(() => qdrant.recreateCollection(name, { vectors }));
    const [{ id }] = await store(owner, ['The parcel leaves on Friday.']);
    await eventually(async () =>
      expect(await owner.idle()).toMatchObject({ failed: 1, services: { search: 'degraded' } }),
    );
    const [letter] = await vouch.operator.all('/dead-letters');
    expect(letter).toMatchObject({ target_id: id, reason: expect.stringContaining('Qdrant refused') });
    expect(await owner.ok.post('/search', { query: 'parcel' })).toMatchObject({
      items: [{}],
      degraded: true,
    });

    await qdrant.deleteCollection(name);
    await expectSoundAnswer('marketing spend', BUDGET);
    await vouch.operator.ok.post(`/dead-letters/${letter.id}/replay`);
    await eventually(async () => expect(await owner.idle()).toMatchObject({ failed: 0 }));
  });

  it('M6 removes an erased memory from the index', async () => {
    await owner.ok.delete(`/memories/${budgetId}`);
    await eventually(async () => expect((await points()).map(({ id }) => id)).not.toContain(budgetId));
  });
});
