import { expect, it } from 'vitest';
import { newWorkspace } from '../../testing/e2e/index.js';

const historyOf = async (owner) => {
  const [{ id }] = await owner.all('/memories');
  return (await owner.all(`/memories/${id}/history`)).map((version) => ({ ...version, id: undefined }));
};

it('M6 imports its own export of a memory with many tags and a history of several lines', async () => {
  const [source, target, other] = [await newWorkspace(), await newWorkspace(), await newWorkspace()];
  const items = Array.from({ length: 36 }, (_, repeat) => ({
    content: 'Parking is behind the depot',
    scope: 'general',
    tags: Array.from({ length: 32 }, (_, index) => `the north car park, row ${repeat} bay ${index}`),
  }));
  await source.ok.post('/memories/batch', { items });
  const file = await source.ok.get('/export');
  const [own, ...older] = file.trim().split('\n');
  expect(JSON.parse(own).tags).toHaveLength(36 * 32);
  expect(older.length).toBeGreaterThan(1);

  expect(await other.ok.post('/import', older[0])).toMatchObject({
    errors: [{ line: 1, code: 'not_found' }],
  });
  expect(await target.ok.post('/import', `${own}\n${older[0]}`)).toMatchObject({ imported: 1, failed: 0 });
  for (const owner of [target, source])
    expect(await owner.ok.post('/import', file)).toEqual({ imported: 0, skipped: 1, failed: 0, errors: [] });
  expect(await historyOf(target)).toEqual(await historyOf(source));
});
