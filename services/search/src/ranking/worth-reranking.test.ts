import { describe, expect, it } from 'vitest';
import { placesInBlock } from '../context/block.js';
import { worthReranking } from './worth-reranking.js';

const matches = (...scores: number[]) =>
  scores.map((score) => ({ score, row: { content: 'A short note.' } }));
const crowd = (count: number, from: number) => Array.from({ length: count }, (_, at) => from - at / 100);

describe('a search for ten', () => {
  const stakes = { placesAmong: () => 10, firstPlaceMatters: true };

  it.each([
    ['the pool when more than ten are within reach', [1, ...crowd(19, 0.8)], 16, 16],
    ['no rival of a best match that is far ahead', [1.4, ...crowd(19, 0.8)], 16, 1],
    ['no rival when all are on the page anyway', [1, ...crowd(9, 0.8)], 16, 1],
    ['a near-tie for first place', [1.4, 1.38, 1.37, ...crowd(17, 0.8)], 16, 3],
    ['nothing when the pool is off', crowd(20, 0.8), 0, 0],
    ['nothing of nothing', [], 16, 0],
  ])('R1 reranks %s', (_, scores, pool, expected) => {
    expect(worthReranking(matches(...scores), pool, stakes)).toBe(expected);
  });
});

it('R4 reranks for a context only when its budget ends within the pool', () => {
  const read = (tokens: number, hot = []) =>
    worthReranking(matches(...crowd(40, 0.8)), 16, {
      placesAmong: (found) => placesInBlock(hot, found, tokens),
      firstPlaceMatters: false,
    });
  expect([read(1500), read(300), read(1500, [{ row: { content: 'word '.repeat(1000) } }])]).toEqual([
    0, 16, 16,
  ]);
});
