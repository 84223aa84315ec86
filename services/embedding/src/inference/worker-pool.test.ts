import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { onErrand, PermanentFailure } from '#platform';
import { WorkerPool, MOST_WAITING_STEPS } from './worker-pool.js';

const STEP_MS = 10;
const RELEASE_MS = 1000;
let workers, order;

/** Echoes its inputs after a while, and dies on the input 'crash'. */
function startWorker() {
  const worker = {
    alive: true,
    stop: () => (worker.alive = false),
    async run({ inputs }) {
      await new Promise((resolve) => setTimeout(resolve, STEP_MS));
      if (inputs.includes('crash')) worker.stop();
      if (!worker.alive) throw new Error('gone');
      order.push(...inputs);
      return inputs;
    },
  };
  workers.push(worker);
  return worker;
}

const poolOf = (options) =>
  new WorkerPool({ startWorker, resident: 0, most: 1, releaseAfterMs: RELEASE_MS, stepBytes: 1, ...options });
const task = (...inputs) => ({ kind: 'embed', role: 'passage', model: { id: 'm', folder: 'm' }, inputs });
const outcome = (promise) => promise.catch((error) => error.code);
const living = () => workers.filter(({ alive }) => alive).length;

beforeEach(() => {
  vi.useFakeTimers();
  workers = [];
  order = [];
});
afterEach(() => vi.useRealTimers());

it('lets interactive work in after the step in hand', async () => {
  const pool = poolOf();
  void pool.run(task('a', 'b', 'c'), 'background');
  void pool.run(task('query'), 'interactive');
  await vi.advanceTimersByTimeAsync(4 * STEP_MS);
  expect(order).toEqual(['a', 'query', 'b', 'c']);
});

it('embeds a query before other interactive work, however much of that waits', async () => {
  const pool = poolOf();
  void pool.run(task(...Array(MOST_WAITING_STEPS + 1).fill('note')), 'interactive');
  void pool.run({ ...task('query'), role: 'query' }, 'interactive');
  await vi.advanceTimersByTimeAsync(3 * STEP_MS);
  expect(order).toEqual(['note', 'query', 'note']);
});

it("takes a workspace's work in turn with another's full queue", async () => {
  const pool = poolOf();
  const run = (workspaceId, work) => onErrand({ workspaceId }, () => pool.run(work, 'background'));
  void run('busy', task(...Array(MOST_WAITING_STEPS + 1).fill('import')));
  void run('quiet', task('note'));
  await vi.advanceTimersByTimeAsync(4 * STEP_MS);
  expect(order).toEqual(['import', 'import', 'note', 'import']);
});

it('skips a step whose asker has given up', async () => {
  const pool = poolOf();
  void pool.run(task('a', 'b'), 'interactive');
  const deadline = performance.now() + STEP_MS;
  const late = outcome(
    onErrand({ deadline }, () => pool.run({ ...task('late'), role: 'query' }, 'background')),
  );
  await vi.advanceTimersByTimeAsync(4 * STEP_MS);
  expect([await late, order]).toEqual(['unavailable', ['a', 'b']]);
});

it('shares a task between workers and keeps its order', async () => {
  const result = poolOf({ most: 2 }).run(task('a', 'b', 'c', 'd', 'e', 'f'), 'interactive');
  await vi.advanceTimersByTimeAsync(3 * STEP_MS);
  expect(order).toHaveLength(6);
  expect(await result).toEqual(['a', 'b', 'c', 'd', 'e', 'f']);
});

it('gives each free worker an even part of a reranking, however small', async () => {
  const pool = poolOf({ most: 2, stepBytes: 1000 });
  void pool.run(task(...Array(4).fill('x'.repeat(1000))), 'interactive');
  await vi.advanceTimersByTimeAsync(2 * STEP_MS);
  const runs = workers.map((worker) => vi.spyOn(worker, 'run'));
  const result = pool.run({ ...task('a', 'b', 'c', 'd'), kind: 'rerank', query: 'q' }, 'interactive');
  await vi.advanceTimersByTimeAsync(STEP_MS);
  expect(runs.map((run) => run.mock.calls.map(([{ inputs }]) => inputs.join('')))).toEqual([['ab'], ['cd']]);
  expect(await result).toEqual(['a', 'b', 'c', 'd']);
});

it('refuses background work when too much waits, and still takes interactive work', async () => {
  const pool = poolOf();
  void pool.run(task(...Array(MOST_WAITING_STEPS + 1).fill('a')), 'background');
  expect(await outcome(pool.run(task('b'), 'background'))).toBe('unavailable');
  const urgent = pool.run(task('query'), 'interactive');
  await vi.advanceTimersByTimeAsync(2 * STEP_MS);
  expect(await urgent).toEqual(['query']);
});

it.each([0, 1])('keeps %i workers when idle, and starts again on demand', async (resident) => {
  const pool = poolOf({ most: 2, resident });
  void pool.run(task('a', 'b', 'c', 'd'), 'background');
  expect(living()).toBe(2);
  await vi.advanceTimersByTimeAsync(2 * RELEASE_MS);
  expect(living()).toBe(resident);

  const later = pool.run(task('e'), 'background');
  await vi.advanceTimersByTimeAsync(STEP_MS);
  expect(await later).toEqual(['e']);
});

it('fails for good only the task that workers keep dying on', async () => {
  const pool = poolOf();
  const results = Promise.allSettled([task('crash'), task('a')].map((one) => pool.run(one, 'background')));
  await vi.advanceTimersByTimeAsync(4 * STEP_MS);
  expect(await results).toMatchObject([{ reason: expect.any(PermanentFailure) }, { value: ['a'] }]);
});

it('C8 repeats a task whose worker was killed', async () => {
  const result = poolOf().run(task('a'), 'background');
  workers[0].stop();
  await vi.advanceTimersByTimeAsync(3 * STEP_MS);
  expect(await result).toEqual(['a']);
});

it('R5 takes the failure of a query for an outage, so that its search goes on', async () => {
  const result = outcome(poolOf().run({ ...task('crash'), role: 'query' }, 'interactive'));
  await vi.advanceTimersByTimeAsync(STEP_MS);
  expect(await result).toBe('unavailable');
});

it('C8 takes a model that does not load for an outage, and says which it is', async () => {
  const onModel = vi.fn();
  const broken = () => ({ ...startWorker(), run: () => Promise.reject(new Error('Not a model.')) });
  expect(await outcome(poolOf({ startWorker: broken, onModel }).run(task('a'), 'background'))).toBe(
    'unavailable',
  );
  expect(onModel.mock.calls).toEqual([[task().model, false]]);
});

it('replaces a worker that died while idle', async () => {
  const pool = poolOf({ resident: 1 });
  void pool.run(task('a'), 'interactive');
  await vi.advanceTimersByTimeAsync(STEP_MS);
  workers[0].stop();
  const later = pool.run(task('b'), 'interactive');
  await vi.advanceTimersByTimeAsync(STEP_MS);
  expect(await later).toEqual(['b']);
});

it('answers everyone and leaves no worker when closed', async () => {
  const pool = poolOf();
  const results = [task('a'), task('b')].map((one) => outcome(pool.run(one, 'background')));
  pool.close();
  await vi.advanceTimersByTimeAsync(STEP_MS);
  expect(await Promise.all(results)).toEqual(['unavailable', 'unavailable']);
  expect(living()).toBe(0);
});
