import { expect, it } from 'vitest';
import { readAdapted } from './merge-adapter.js';

const checkpoint = (tensors: Record<string, number[][]>) => ({
  has: (name) => name in tensors,
  read: async (name) => ({
    shape: [tensors[name].length, tensors[name][0].length],
    values: Float32Array.from(tensors[name].flat()),
  }),
});

const base = checkpoint({
  'dense.weight': [
    [1, 0, 0],
    [0, 1, 0],
  ],
});
const valuesWith = async (adapter) => [
  ...(await readAdapted('dense.weight', base, checkpoint(adapter))).values,
];

it('adds the product of the two factors', async () => {
  const factors = {
    'dense.up': [
      [1, 2],
      [0, -1],
    ],
    'dense.down': [
      [1, 2, 3],
      [10, 20, 30],
    ],
  };
  expect(await valuesWith(factors)).toEqual([22, 42, 63, -10, -19, -30]);
});

it('takes a whole tensor in place of the base, and leaves alone what it does not name', async () => {
  expect(await valuesWith({ 'dense.weight': [[7, 8, 9]] })).toEqual([7, 8, 9]);
  expect(await valuesWith({ 'other.up': [[1]] })).toEqual([1, 0, 0, 0, 1, 0]);
});

it('refuses factors of another size', async () => {
  await expect(valuesWith({ 'dense.up': [[1]], 'dense.down': [[1, 2, 3]] })).rejects.toThrow(/another size/);
});
