import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { asBatchOf, onErrand, overloaded } from './errand.js';
import { FairQueue } from './fair-queue.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const queueOf = (options = {}) =>
  new FairQueue({ atOnce: 2, spare: 0, refusal: () => overloaded('search'), ...options });
const taking = (ms) => () => new Promise((resolve) => setTimeout(resolve, ms, 'ok'));
const ended = (outcomes, how) => outcomes.filter(({ end }) => end === how);
const p95 = (outcomes) =>
  outcomes.map(({ ms }) => ms).sort((a, b) => a - b)[Math.floor(outcomes.length * 0.95)];

function ask(queue, work, workspaceId = 'busy', deadlineMs = 30_000) {
  const began = performance.now();
  return onErrand({ workspaceId, deadline: began + deadlineMs }, () => queue.run(work))
    .catch(({ code }) => code)
    .then((end) => ({ end, ms: performance.now() - began }));
}

/** Gives how each ended, and after how long on the fake clock. */
async function offer(count, everyMs, send) {
  const outcomes = [];
  while (outcomes.length < count) {
    outcomes.push(send(outcomes.length));
    await vi.advanceTimersByTimeAsync(everyMs);
  }
  await vi.runAllTimersAsync();
  return Promise.all(outcomes);
}

/** Work that shares one core, so that each of ten at once takes ten times as long. */
function onOneCore(costMs) {
  const jobs = new Set<{ left: number; resolve }>();
  const tick = () => {
    const share = 10 / jobs.size;
    for (const job of jobs) if ((job.left -= share) <= 0 && jobs.delete(job)) job.resolve('ok');
    if (jobs.size > 0) setTimeout(tick, 10);
  };
  return () =>
    new Promise((resolve) => {
      if (jobs.add({ left: costMs, resolve }).size === 1) setTimeout(tick, 10);
    });
}

it('serves a burst whole, two at a time', async () => {
  const queue = queueOf();
  const outcomes = await offer(180, 1, () => ask(queue, taking(100)));
  expect(ended(outcomes, 'ok')).toHaveLength(180);
});

it('serves a burst whole that an earlier queue has spread out', async () => {
  const [first, second] = [queueOf(), queueOf()];
  const errand = { arrived: performance.now(), deadline: performance.now() + 30_000 };
  const both = () => first.run(taking(50)).then(() => second.run(taking(100)));
  expect(await offer(150, 0, () => onErrand(errand, both))).toEqual(Array(150).fill('ok'));
});

it('refuses the excess of a lasting overload on arrival, serves the rest, and then takes bursts again', async () => {
  const queue = queueOf();
  const outcomes = await offer(2400, 25, () => ask(queue, taking(100)));
  expect(ended(outcomes, 'ok').length).toBeGreaterThanOrEqual(1200);
  expect(p95(ended(outcomes, 'ok'))).toBeLessThan(600);
  expect(p95(ended(outcomes, 'unavailable'))).toBe(0);
  await vi.advanceTimersByTimeAsync(2000);
  expect(ended(await offer(100, 0, () => ask(queue, taking(100))), 'ok')).toHaveLength(100);
});

it('does not take a sudden, lasting overload for a burst, nor make those let in at its start wait it out', async () => {
  const queue = queueOf();
  const outcomes = await offer(6000, 10, () => ask(queue, taking(100)));
  expect(ended(outcomes, 'ok').length).toBeGreaterThanOrEqual(1200);
  expect(p95(ended(outcomes, 'ok'))).toBeLessThan(600);
  expect(p95(ended(outcomes, 'unavailable'))).toBeLessThan(600);
  expect(Math.max(...outcomes.map(({ ms }) => ms))).toBeLessThan(2500);
});

it('refuses none of a quiet workspace while another overloads it', async () => {
  const queue = queueOf();
  const isQuiet = (index) => index % 20 === 19;
  const outcomes = await offer(800, 10, (index) =>
    ask(queue, taking(100), isQuiet(index) ? 'quiet' : 'busy'),
  );
  const quiet = outcomes.filter((_, index) => isQuiet(index));
  expect(quiet.filter(({ end, ms }) => end !== 'ok' || ms > 300)).toEqual([]);
});

it('lets a large batch wait where a small one is refused like a single request', async () => {
  const answeredOf = async (size) => {
    const queue = queueOf();
    const batches = { run: (work) => asBatchOf(Array(size), () => queue.run(work)) };
    return ended(await offer(400, 25, () => ask(batches, taking(100), 'busy', 120_000)), 'ok').length;
  };
  expect(await answeredOf(6)).toBe(400);
  expect(await answeredOf(5)).toBeLessThan(250);
});

it("ends a wait before its asker's deadline, and keeps a place for another workspace", async () => {
  const queue = queueOf({ spare: 1 });
  const outcomes = await offer(4, 0, (index) => ask(queue, taking(25_000), index < 3 ? 'busy' : 'quiet'));
  expect(outcomes.slice(2)).toEqual([
    { end: 'unavailable', ms: 20_000 },
    { end: 'ok', ms: 25_000 },
  ]);
});

it('runs fewer at once where they slow each other down', async () => {
  const [queue, work] = [queueOf({ atOnce: 32, adapts: true }), onOneCore(50)];
  const answered = ended(await offer(2400, 25, () => ask(queue, work)), 'ok');
  expect(answered.length).toBeGreaterThan(1050);
  expect(p95(answered)).toBeLessThan(1000);
});

it('keeps many at once where each is slow by itself', async () => {
  const queue = queueOf({ atOnce: 32, adapts: true });
  expect(ended(await offer(600, 40, () => ask(queue, taking(800))), 'ok')).toHaveLength(600);
});
