import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { hasQdrantEngine, startQdrantEngine } from '../../../../testing/fixtures/qdrant/qdrant.js';
import { EmbeddedStore, SLOTS_PER_STRETCH } from './embedded-index.js';
import { QdrantStore } from './qdrant-index.js';
import type { IndexEntry, IndexFilter, IndexStore, VectorIndex } from './vector-index.js';

const space = { model: 'acme/model', dimensions: 20 };
const filter: IndexFilter = { workspaceId: 'w', scopeIds: ['s'], subjectKeys: [''], sensitivities: ['open'] };

function unit(values: number[]) {
  const length = Math.hypot(...values);
  return Float32Array.from({ length: space.dimensions }, (_, index) => (values[index] ?? 0) / length);
}

const entry = (values: number[], fields: Partial<IndexEntry> = {}): IndexEntry => ({
  id: randomUUID(),
  stamp: 1,
  workspaceId: 'w',
  scopeId: 's',
  subjectKey: '',
  sensitivity: 'open',
  type: 'fact',
  tagKeys: [],
  occurredAt: 1000,
  vectors: [unit(values)],
  ...fields,
});

async function connectToQdrant() {
  const engine = process.env.QDRANT_URL ? undefined : await startQdrantEngine();
  const settings = { url: engine?.url ?? process.env.QDRANT_URL ?? '', apiKey: process.env.QDRANT_API_KEY };
  return { store: new QdrantStore({ ...settings, installation: randomUUID().slice(0, 8) }), engine };
}

const adapters = [
  { name: 'embedded', runs: true, connect: async () => ({ store: new EmbeddedStore(), engine: undefined }) },
  { name: 'Qdrant', runs: hasQdrantEngine || Boolean(process.env.QDRANT_URL), connect: connectToQdrant },
];

for (const { name, runs, connect } of adapters) {
  describe.runIf(runs)(`the ${name} index`, () => {
    let store: IndexStore;
    let engine: { stop(): Promise<void> } | undefined;
    let index: VectorIndex;
    const nearestIds = async (values: number[], changes: Partial<IndexFilter> = {}, limit = 10) =>
      (await index.nearest(unit(values), { ...filter, ...changes }, limit)).map(({ id }) => id);

    beforeAll(async () => {
      ({ store, engine } = await connect());
      index = await store.open(space);
    });
    beforeEach(async () => {
      for await (const ids of index.ids()) await index.remove(ids);
    });
    afterAll(async () => {
      await store.keepOnly([]);
      await engine?.stop();
    });

    it('gives the cosines of an exact scan, the nearest first', async () => {
      const numbers = fc.array(fc.integer({ min: -50, max: 50 }), { minLength: 20, maxLength: 20 });
      const [query, ...stored] = fc.sample(numbers, { seed: 1, numRuns: 300, unbiased: true });
      const entries = stored.map((values) => entry(values));
      await index.upsert(entries);

      const target = unit(query);
      const exact = entries
        .map(({ id, vectors }) => ({ id, cosine: vectors[0].reduce((sum, x, i) => sum + x * target[i], 0) }))
        .sort((a, b) => b.cosine - a.cosine);
      const hits = await index.nearest(target, filter, 5);

      expect(hits).toHaveLength(5);
      hits.forEach(({ id, similarity }, rank) => {
        expect(similarity).toBeCloseTo(exact[rank].cosine, 2);
        expect(similarity).toBeCloseTo(exact.find((other) => other.id === id)?.cosine ?? NaN, 2);
      });
    });

    it.each<[string, Partial<IndexEntry>, Partial<IndexFilter>]>([
      ['workspace', { workspaceId: 'other' }, {}],
      ['scope', { scopeId: 'other' }, {}],
      ['subject', { subjectKey: 'other' }, { subjectKeys: ['', 'mine'] }],
      ['sensitivity', { sensitivity: 'internal' }, {}],
      ['type', { type: 'decision' }, { types: ['fact', 'lesson'] }],
      ['tag', { tagKeys: ['other'] }, { tagKeys: ['b', 'c'] }],
      ['start time', { occurredAt: 999 }, { since: 1000 }],
      ['end time', { occurredAt: 1001 }, { until: 1000 }],
    ])('filters by %s before it cuts', async (_, excluded, changes) => {
      const wanted = entry([1, 1], { tagKeys: ['a', 'b'] });
      await index.upsert([...Array.from({ length: 30 }, () => entry([1], excluded)), wanted]);
      expect(await nearestIds([1], changes, 1)).toEqual([wanted.id]);
    });

    it('finds nothing for a caller with no scope', async () => {
      await index.upsert([entry([1])]);
      expect(await nearestIds([1], { scopeIds: [] })).toEqual([]);
    });

    it('scores a long memory by its nearest part, and lists it once', async () => {
      const long = entry([], { vectors: [unit([1, 1, 1]), unit([0, 1, 1]), unit([1])] });
      const short = entry([3, 1]);
      await index.upsert([long, short]);
      expect(await nearestIds([1])).toEqual([long.id, short.id]);
    });

    it('replaces and removes entries, and tolerates repeats', async () => {
      const [moved, removed, kept] = [entry([1]), entry([1]), entry([1, 1])];
      await index.upsert([moved, removed, kept]);
      await index.upsert([entry([0, 1], { id: moved.id, scopeId: 't', stamp: 7 })]);
      await index.remove([removed.id, randomUUID()]);
      await index.remove([removed.id]);

      expect(await nearestIds([1])).toEqual([kept.id]);
      expect(await nearestIds([0, 1], { scopeIds: ['s', 't'] })).toEqual([moved.id, kept.id]);
      expect(await index.stampsOf([moved.id, removed.id])).toEqual(new Map([[moved.id, 7]]));
    });

    it('keeps scopes apart while their entries come, move and go', async () => {
      const ids = Array.from({ length: 12 }, () => randomUUID());
      const step = fc.record({
        id: fc.constantFrom(...ids),
        scopeId: fc.constantFrom('s', 't', 'u', undefined),
        parts: fc.integer({ min: 1, max: 3 }),
      });
      const scopeOf = new Map();
      for (const { id, scopeId, parts } of fc.sample(step, { seed: 2, numRuns: 120, unbiased: true })) {
        scopeOf.set(id, scopeId);
        if (scopeId) await index.upsert([entry([], { id, scopeId, vectors: Array(parts).fill(unit([-1])) })]);
        else await index.remove([id]);
        const expected = ids.filter((other) => scopeOf.get(other) === 's');
        expect((await nearestIds([1], {}, 20)).sort()).toEqual(expected.sort());
      }
    });

    it('lists every id, however many pages that takes', async () => {
      const entries = Array.from({ length: 1100 }, () => entry([1]));
      await index.upsert(entries);
      const listed = [];
      for await (const page of index.ids()) listed.push(...page);
      expect(listed.sort()).toEqual(entries.map(({ id }) => id).sort());
    });

    it("M7 keeps its entries beside another model's, until it is dropped", async () => {
      const [kept, other] = [entry([1]), { ...space, model: 'acme/other' }];
      const holds = async (opened) => (await (await store.open(opened)).stampsOf([kept.id])).has(kept.id);
      await index.upsert([kept]);
      expect([await holds(other), await holds(space)]).toEqual([false, true]);
      await store.keepOnly([space, other]);
      expect(await holds(space)).toBe(true);
      await store.keepOnly([other]);
      expect(await holds(space)).toBe(false);
    });
  });
}

describe('a long scan of the embedded index', () => {
  async function filled() {
    const index = await new EmbeddedStore().open(space);
    const [first, last] = [entry([2, 1]), entry([3, 1], { scopeId: 'last' })];
    await index.upsert([first, ...Array.from({ length: SLOTS_PER_STRETCH }, () => entry([0, 1])), last]);
    const nearest = async () =>
      (await index.nearest(unit([1]), { ...filter, scopeIds: ['s', 'last'] }, 2)).map(({ id }) => id);
    return { index, first, last, nearest };
  }

  it('lets other work run, and finds the nearest of all its stretches', async () => {
    const { first, last, nearest } = await filled();
    let hasRun = false;
    setImmediate(() => (hasRun = true));
    expect(await nearest()).toEqual([last.id, first.id]);
    expect(hasRun).toBe(true);
  });

  it('R1 finds nothing of another workspace that takes a freed place meanwhile', async () => {
    const { index, first, last, nearest } = await filled();
    const stranger = entry([1], { workspaceId: 'other' });
    const scanning = nearest();
    await index.remove([last.id]);
    await index.upsert([stranger]);
    expect((await scanning)[0]).toBe(first.id);
  });

  it('lists once an entry that moves ahead of it', async () => {
    const { index, first, last, nearest } = await filled();
    const scanning = nearest();
    await index.upsert([{ ...first, scopeId: 'elsewhere' }, entry([0, 1]), first]);
    expect(await scanning).toEqual([last.id, first.id]);
  });
});
