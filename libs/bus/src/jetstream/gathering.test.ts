import { expect, it } from 'vitest';
import { Gathering } from './gathering.js';

it('lets a burst through at once, a steady stream in five batches a second, and a burst again after a lull', () => {
  const gathering = new Gathering();
  let now = 0;
  const pauses = Array.from({ length: 30 }, () => {
    const ms = gathering.pauseMs(now);
    now += ms;
    return ms;
  });
  expect(pauses).toEqual([...Array(20).fill(0), ...Array(10).fill(200)]);
  expect(gathering.pauseMs(now + 1000)).toBe(0);
});
