import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { readSettings } from '#platform';
import { RecallQueue } from './recall-queue.js';

const RECALL_MS = 100;

let queue;
beforeEach(() => {
  vi.useFakeTimers();
  queue = new RecallQueue({ read: (schema) => readSettings(schema, { VOUCH_RECALLS_AT_ONCE: '2' }) });
});
afterEach(() => vi.useRealTimers());

/** Two at once make 20 a second. Gives how each recall ended, and after how long. */
async function offer(count, everyMs, recallMs = RECALL_MS) {
  const outcomes = [];
  while (outcomes.length < count) {
    const began = performance.now();
    const outcome = queue.run(() => new Promise((resolve) => setTimeout(resolve, recallMs, 'ok')));
    outcomes.push(outcome.catch(({ code }) => code).then((end) => ({ end, ms: performance.now() - began })));
    await vi.advanceTimersByTimeAsync(everyMs);
  }
  await vi.runAllTimersAsync();
  return Promise.all(outcomes);
}

it('serves a burst whole, two at a time', async () => {
  const outcomes = await offer(180, 0);
  expect(new Set(outcomes.map(({ end }) => end))).toEqual(new Set(['ok']));
  expect(outcomes.at(-1).ms).toBe(90 * RECALL_MS);
});

it('refuses the excess of a lasting overload soon, serves the rest, and then takes bursts again', async () => {
  const lastTenSeconds = (await offer(1000, 25)).slice(500, 900);
  expect(lastTenSeconds.filter(({ end }) => end === 'ok')).toHaveLength(200);
  expect(lastTenSeconds.filter(({ end }) => end === 'unavailable')).toHaveLength(200);
  expect(Math.max(...lastTenSeconds.map(({ ms }) => ms))).toBeLessThanOrEqual(600);
  await vi.advanceTimersByTimeAsync(2000);
  expect((await offer(100, 0)).filter(({ end }) => end !== 'ok')).toEqual([]);
});

it('refuses at once from the start of an overload, and serves as many as it can', async () => {
  const outcomes = await offer(800, 25);
  const refusalTimes = outcomes.filter(({ end }) => end === 'unavailable').map(({ ms }) => ms);
  expect(refusalTimes.filter((ms) => ms > 600).length).toBeLessThanOrEqual(4);
  expect(outcomes.length - refusalTimes.length).toBeGreaterThanOrEqual(400);
});

it('does not take a queue that its refusals emptied for the end of an overload', async () => {
  const afterTheBurst = (await offer(800, 50, 2000)).slice(300);
  expect(Math.max(...afterTheBurst.map(({ ms }) => ms))).toBeLessThanOrEqual(2500);
});

it('refuses what waited too long when the pace falls', async () => {
  const stuck = () => new Promise((resolve) => setTimeout(resolve, 11_000, 'ok'));
  const ends = Promise.all([1, 2, 3].map(() => queue.run(stuck).catch(({ code }) => code)));
  await vi.runAllTimersAsync();
  expect(await ends).toEqual(['ok', 'ok', 'unavailable']);
});
