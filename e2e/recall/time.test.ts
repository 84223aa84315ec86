import { beforeAll, describe, expect, it } from 'vitest';
import { newWorkspace } from '../../testing/e2e/index.js';
import { contentsOf, daysAgo, found, store } from './recall.js';

const [LEEDS, BRISTOL] = ['The user lives in Leeds.', 'The user moved to Bristol.'];

describe('as_of', () => {
  let owner;

  beforeAll(async () => {
    owner = await newWorkspace();
    const [leeds, secret, mistaken] = await store(
      owner,
      [LEEDS, 'Confidential: the user lives above the safe house.', 'The user lives in Lyon.'],
      { occurred_at: '2025-01-10' },
    );
    await owner.idle();
    await owner.ok.post(`/memories/${mistaken.id}/hide`);
    await store(owner, [{ content: BRISTOL, occurred_at: '2025-06-01', supersedes: [leeds.id, secret.id] }]);
    await owner.idle();
  });

  it.each(['where is my home?', 'user', undefined])(
    "T4 gives what held then for %j, under today's access rules and never what was hidden",
    async (query) => {
      const reader = await owner.issueKey({ max_sensitivity: 'open' });
      for (const [as_of, notes] of [
        [undefined, [BRISTOL]],
        ['2025-06-01', [BRISTOL]],
        ['2025-03-01', [LEEDS]],
        ['2024-12-01', []],
      ]) {
        expect(await found(reader, { query, as_of }), as_of).toEqual(notes);
        expect(contentsOf(await reader.ok.post('/context', { query, as_of })), as_of).toEqual(notes);
      }
    },
  );

  it('T4 says in a context until when a memory held', async () => {
    const { text } = await owner.ok.post('/context', { query: 'Leeds', as_of: '2025-03-01' });
    expect(text).toContain(`| held until 2025-06-01] ${LEEDS}`);
  });
});

it('T7 leaves an expired memory out of search and context, hot or not', async () => {
  const owner = await newWorkspace();
  const [expired, running] = ['The spring discount is 10%.', 'The summer discount is 5%.'];
  await store(owner, [
    { content: expired, tier: 'hot', occurred_at: daysAgo(30), expires_at: daysAgo(2) },
    { content: running, expires_at: daysAgo(-2) },
  ]);
  await owner.idle();
  for (const query of ['discount', undefined]) {
    expect(await found(owner, { query })).toEqual([running]);
    expect(contentsOf(await owner.ok.post('/context', { query }))).toEqual([running]);
  }
  expect(await found(owner, { query: 'discount', as_of: daysAgo(10) })).toEqual([expired]);
});

it("T6 R8 answers what's overdue with the open commitments that are past their date", async () => {
  const owner = await newWorkspace();
  const late = { content: 'Maya will send the media plan.', due_at: '2025-11-30T12:00:00Z' };
  const [done] = await store(
    owner,
    [
      { content: 'Ivo will order signs.', due_at: daysAgo(3) },
      late,
      { content: 'Noor will book the hall.', due_at: daysAgo(-9) },
    ],
    { type: 'commitment' },
  );
  await owner.ok.post(`/memories/${done.id}/complete`);
  expect(await found(owner, "what's overdue?")).toEqual([late.content]);
  const { text } = await owner.ok.post('/context', { query: "what's overdue?" });
  expect(text).toContain(`| commitment | due 2025-11-30, overdue] ${late.content}`);
});

it('T4 M5 has no erased memory in the past, and lists the past by when a version was stored', async () => {
  const owner = await newWorkspace();
  const [leeds] = await store(owner, [LEEDS], { occurred_at: '2025-01-10' });
  await store(owner, [{ content: BRISTOL, occurred_at: '2025-06-01', supersedes: [leeds.id] }]);
  const as_of = '2025-03-01';
  const recalled = async (path) => contentsOf(await owner.ok.post(path, { query: 'Leeds', as_of }));
  expect([await recalled('/search'), await recalled('/context')]).toEqual([[LEEDS], [LEEDS]]);
  expect(await owner.all(`/memories?as_of=${as_of}`)).toEqual([]);
  await owner.ok.delete(`/memories/${leeds.id}`);
  expect([await recalled('/search'), await recalled('/context')]).toEqual([[], []]);
});
