import { expect, it } from 'vitest';
import { planAfter } from './retries.js';

const answered = (response_status, retryAfter?) => ({ response_status, error: 'It failed.', retryAfter });

it('P11 backs off from seconds to hours, and gives up after eleven attempts and about a day', () => {
  const waits = Array.from({ length: 10 }, (_, index) => planAfter(answered(500), index + 1).wait);
  expect(waits[0]).toBeLessThan(3);
  for (let index = 1; index < 9; index++) expect(waits[index]).toBeGreaterThan(1.5 * waits[index - 1]);
  const hours = waits.reduce((sum, wait) => sum + wait) / 3600;
  expect(hours).toBeGreaterThan(23);
  expect(hours).toBeLessThan(27);
  expect(planAfter(answered(500), 11)).toMatchObject({ status: 'failed', wait: null });
});

it('does not try again what is gone', () => expect(planAfter(answered(410), 1).status).toBe('failed'));

it('rests the receiver for as long as it asks, up to an hour', () => {
  expect(planAfter(answered(429, '30'), 1)).toEqual({ status: 'pending', wait: 30, rest: 30 });
  const rests = ['99999999999999999999', 'Fri, 01 Jan 2100 00:00:00 GMT', 'soon', '-5', undefined].map(
    (retryAfter) => planAfter(answered(503, retryAfter), 1).rest,
  );
  expect(rests).toEqual([3600, 3600, 1, 1, 1]);
});
