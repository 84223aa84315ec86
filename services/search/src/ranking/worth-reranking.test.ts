import { describe, expect, it } from 'vitest';
import { placesInBlock } from '../context/block.js';
import { contestingFirst, contestingPlaces } from './worth-reranking.js';

const matches = (...scores: number[]) =>
  scores.map((score) => ({ score, row: { content: 'A short note.' } }));
const crowd = (count: number, from: number) => Array.from({ length: count }, (_, at) => from - at / 100);

describe('a search for ten', () => {
  const stakes = { placesAmong: () => 10, firstPlaceMatters: true };

  it.each([
    ['the pool when more than ten are within reach', [1, ...crowd(15, 0.8)], [16, 1]],
    ['no rival of a best match that is far ahead', [1.4, ...crowd(15, 0.8)], [0, 1]],
    ['no rival when all are on the page anyway', [1, ...crowd(9, 0.8)], [0, 1]],
    ['a near-tie for first place', [1.4, 1.38, 1.37, ...crowd(13, 0.8)], [0, 3]],
    ['only the first four of a tie', crowd(16, 0.8), [16, 4]],
    ['nothing of nothing', [], [0, 0]],
  ])('R1 reranks %s', (_, scores, expected) => {
    const pooled = matches(...scores);
    expect([contestingPlaces(pooled, stakes), contestingFirst(pooled, stakes)]).toEqual(expected);
  });
});

it('R4 reranks for a context only when its budget ends within the pool', () => {
  const read = (tokens: number, hot = []) =>
    contestingPlaces(matches(...crowd(16, 0.8)), {
      placesAmong: (found) => placesInBlock(hot, found, tokens),
      firstPlaceMatters: false,
    });
  expect([read(1500), read(300), read(1500, [{ row: { content: 'word '.repeat(1000) } }])]).toEqual([
    0, 16, 16,
  ]);
});
