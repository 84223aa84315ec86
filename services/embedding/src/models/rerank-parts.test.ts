import { expect, it, vi } from 'vitest';
import { MOST_EXTRA_PARTS, rerankByParts } from './rerank-parts.js';

const FILLER = 'Nothing of note was said in this stretch. '.repeat(230);
const scorer = () => vi.fn(async (_query, parts) => parts.map((part) => (part.includes('Lisbon') ? 5 : -5)));

it('scores a long passage by its best part, whatever words it shares', async () => {
  const logits = await rerankByParts('Which city?', ['Short.', `${FILLER}We fly to Lisbon.`], scorer());
  expect(logits).toEqual([-5, 5]);
});

it('reads a bounded number of parts, those with words of the query first', async () => {
  const score = scorer();
  const logits = await rerankByParts('Where do we fly?', Array(10).fill(`${FILLER}We fly to Lisbon.`), score);
  expect(logits).toEqual(Array(10).fill(5));
  expect(score.mock.calls[0][1]).toHaveLength(10 + MOST_EXTRA_PARTS);
});
