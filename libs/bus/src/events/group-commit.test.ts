import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { VouchError } from '#contracts';
import { GroupCommit } from './group-commit.js';

it('U3 commits what arrived meanwhile as one group, and lets nobody go before their commit', async () => {
  const commits = [];
  const group = new GroupCommit((items) => new Promise((finish) => commits.push({ items, finish })));
  const done = [];
  for (const name of ['a', 'b', 'c']) void group.add([name]).then(() => done.push(name));
  await nextTurn();
  expect([commits.map(({ items }) => items), done]).toEqual([[['a']], []]);

  commits[0].finish();
  await nextTurn();
  expect([commits[1].items, done]).toEqual([['b', 'c'], ['a']]);

  commits[1].finish();
  await nextTurn();
  expect([commits.length, done]).toEqual([2, ['a', 'b', 'c']]);
});

it.each([
  ['only the member at fault', new Error('A bad row'), 'fulfilled'],
  ['the whole group in an outage', new VouchError('unavailable', 'Down'), 'rejected'],
])('U3 fails %s, and goes on', async (_, error, ofOthers) => {
  const group = new GroupCommit((items) =>
    items.includes('bad') ? Promise.reject(error) : Promise.resolve(),
  );
  const outcomes = await Promise.allSettled(['first', 'good', 'bad'].map((name) => group.add([name])));
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', ofOthers, 'rejected']);
  await group.add(['later']);
});
