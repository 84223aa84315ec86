import { expect, it } from 'vitest';
import { Gathering } from './gathering.js';

function streamOf(batches, tookMs) {
  const gathering = new Gathering();
  let now = 0;
  const pauses = Array.from({ length: batches }, () => {
    now += tookMs;
    const ms = gathering.pauseMs(tookMs, now);
    now += ms;
    return ms;
  });
  return { gathering, pauses, now };
}

it('lets a burst through at once, a steady stream in five batches a second, and a burst again after a lull', () => {
  const { gathering, pauses, now } = streamOf(30, 0);
  expect(pauses).toEqual([...Array(20).fill(0), ...Array(10).fill(200)]);
  expect(gathering.pauseMs(0, now + 1000)).toBe(0);
});

it.each([
  [200, 600],
  [1000, 500],
  [2000, 0],
])('after a stream of batches of %i ms waits %i ms', (tookMs, pauseMs) => {
  expect(streamOf(30, tookMs).pauses.at(-1)).toBe(pauseMs);
});
