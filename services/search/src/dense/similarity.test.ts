import { expect, it } from 'vitest';
import { similarityOf } from './similarity.js';

const narrow = [
  { cosine: 0.7, similarity: 0 },
  { cosine: 0.8, similarity: 0.4 },
];

it.each([
  [0.7, 0],
  [0.75, 0.2],
  [0.9, 0.7],
  [1, 1],
  [-1, -1],
])('takes a cosine of %d to %d', (cosine, similarity) => {
  expect(similarityOf(cosine, narrow)).toBeCloseTo(similarity);
});

it('leaves the cosines of a model with no calibration as they are', () => {
  expect(similarityOf(0.31, [])).toBeCloseTo(0.31);
});
