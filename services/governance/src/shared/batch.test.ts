import { expect, it } from 'vitest';
import { VouchError } from '#contracts';
import { mapAccepted, mapAcceptedInTurn } from './batch.js';

const failOn = (bad, error) => (item) => {
  if (item.n === bad) throw error;
  return { n: item.n * 10 };
};

it('keeps each refusal in its place through later steps', async () => {
  const first = mapAccepted([{ n: 1 }, { n: 2 }, { n: 3 }], failOn(2, new VouchError('conflict', 'Two.')));
  const step = failOn(30, new VouchError('forbidden', 'Three.'));
  expect(await mapAcceptedInTurn(first, async (item) => step(item))).toMatchObject([
    { n: 100 },
    { code: 'conflict' },
    { code: 'forbidden' },
  ]);
});

it('fails the whole batch on an outage or a fault', () => {
  for (const error of [new VouchError('unavailable', 'Down.'), new TypeError('Bug.')])
    expect(() => mapAccepted([{ n: 1 }, { n: 2 }], failOn(2, error))).toThrow(error);
});
