import { expect, it } from 'vitest';
import { withContext } from './context.js';

const chunks = (count, isNew, text = 'Said.') =>
  Array.from({ length: count }, (_, turn) => ({ turn, text, isNew: isNew(turn) }));

it('C7 keeps only the old turns that lead up to new ones', () => {
  const kept = withContext(chunks(30, (turn) => turn === 20));
  expect(kept.map(({ turn }) => turn)).toEqual([16, 17, 18, 19, 20]);
});

it('C7 bounds the old text, and never cuts the new', () => {
  const long = 'many words '.repeat(500).trim();
  const kept = withContext(chunks(400, (turn) => turn % 2 === 1, long));
  const old = kept.filter(({ isNew }) => !isNew).map(({ text }) => text);
  expect(old.join('').length).toBeLessThanOrEqual(20_000);
  expect(old[0]).toMatch(/^(many|words) .* words$/);
  expect(kept.filter(({ isNew, text }) => isNew && text === long)).toHaveLength(200);
});
