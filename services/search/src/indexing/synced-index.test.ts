import { randomUUID } from 'node:crypto';
import { beforeEach, expect, it, vi } from 'vitest';
import { PermanentFailure } from '#platform';
import { EmbeddedStore } from '../dense/embedded-index.js';
import { PAGE, SyncedIndex } from './synced-index.js';
import { Upkeep } from './upkeep.js';

const PAGES = 6;
const ids = Array.from({ length: PAGES * PAGE }, () => randomUUID()).sort();
const log = { warn: vi.fn(), error: vi.fn() };
let record, inTransit, index, synced;

const entryOf = (id) => ({ id, stamp: record.get(id), tagKeys: [], vectors: [Float32Array.of(1, 0)] });
const stored = {
  idsAfter: async (_, after, limit) => ids.filter((id) => id > after).slice(0, limit),
  entriesOf: async (_, some) => some.filter((id) => record.has(id)).map(entryOf),
  stampsOf: async (_, some) => new Map(some.filter((id) => record.has(id)).map((id) => [id, record.get(id)])),
  inTransit: async () => inTransit,
};

beforeEach(async () => {
  vi.clearAllMocks();
  record = new Map(ids.map((id) => [id, 1]));
  inTransit = new Set();
  index = await new EmbeddedStore().open({ model: 'model', dimensions: 2 });
  synced = new SyncedIndex('model', index, stored);
  await synced.update(ids);
});

async function lostInOneRound() {
  let lost = 0;
  for (let page = 0; page < PAGES; page++) lost += await synced.check();
  return lost;
}

async function repaired() {
  const upkeep = await Upkeep.begin([synced], false, log);
  while (await upkeep.step(async () => undefined));
  return upkeep;
}

it('R5 reads one page for each check, and comes to every entry in turn', async () => {
  const reads = vi.spyOn(index, 'stampsOf');
  await synced.check();
  expect(reads.mock.calls.flat(2)).toHaveLength(PAGE);
  await index.remove([ids[0], ids[1234], ids.at(-1)]);
  expect(await lostInOneRound()).toBe(3);
});

it('R5 tells a backlog from a loss', async () => {
  await index.remove(ids.slice(0, 400));
  inTransit = new Set(ids.slice(0, 390));
  expect(await lostInOneRound()).toBe(10);
});

it('M6 removes what the record no longer has, though no event says so', async () => {
  record.delete(ids[2500]);
  for (let page = 0; page < PAGES; page++) await synced.prune();
  expect((await index.stampsOf(ids)).size).toBe(ids.length - 1);
});

it('R5 repairs around an entry that the index refuses, says so, and leaves it alone until it changes', async () => {
  const [refused] = ids;
  await index.remove(ids.slice(0, 20));
  const upsert = index.upsert.bind(index);
  const refusing = vi.spyOn(index, 'upsert').mockImplementation(async (entries) => {
    if (entries.some(({ id }) => id === refused)) throw new PermanentFailure('Refused.');
    await upsert(entries);
  });
  expect((await repaired()).finding).toBe('lacking');
  expect((await index.stampsOf(ids)).size).toBe(ids.length - 1);
  expect(log.error).toHaveBeenCalledOnce();
  expect(await lostInOneRound()).toBe(0);

  refusing.mockRestore();
  record.set(refused, 2);
  expect(await lostInOneRound()).toBe(1);
  const upkeep = await repaired();
  await upkeep.step(async () => undefined);
  expect(upkeep.finding).toBe('whole');
});
