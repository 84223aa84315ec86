import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { ReviewQueue, UNDO_MS } from './review-queue.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function setUp(answer = async (reviews) => reviews.map(() => undefined)) {
  const sink = { send: vi.fn(answer), failed: vi.fn() };
  const queue = new ReviewQueue(sink);
  const sent = () =>
    sink.send.mock.calls.flatMap(([reviews]) => reviews.map(({ id, decision }) => `${decision} ${id}`));
  return { queue, sink, sent, decided: () => [...queue.snapshot().decided] };
}

it('holds a rejection for its whole time and then sends it once', async () => {
  const { queue, sent, decided } = setUp();
  queue.reject(['a']);
  await vi.advanceTimersByTimeAsync(UNDO_MS - 1);
  expect([sent(), decided()]).toEqual([[], ['a']]);
  await vi.advanceTimersByTimeAsync(1);
  expect(queue.undo()).toEqual([]);
  await queue.flush();
  expect([sent(), decided()]).toEqual([['reject a'], ['a']]);
});

it('undoes the latest rejection first, and gives one made again its full time', async () => {
  const { queue, sent } = setUp();
  queue.reject(['a']);
  queue.reject(['b', 'c']);
  await vi.advanceTimersByTimeAsync(UNDO_MS - 1);
  expect(queue.undo()).toEqual(['b', 'c']);
  queue.reject(['b']);
  await vi.advanceTimersByTimeAsync(1);
  expect(sent()).toEqual(['reject a']);
  await vi.runAllTimersAsync();
  expect(sent()).toEqual(['reject a', 'reject b']);
});

it('sends what is held when the page closes, and not again', async () => {
  const { queue, sink } = setUp();
  queue.reject(['a']);
  await queue.flush();
  await vi.runAllTimersAsync();
  expect(sink.send.mock.calls).toEqual([[[{ id: 'a', decision: 'reject' }], true]]);
});

it('splits a selection into batches that the API takes', async () => {
  const { queue, sink } = setUp();
  queue.approve(Array.from({ length: 201 }, (_, index) => ({ id: String(index) })));
  await queue.flush();
  expect(sink.send.mock.calls.map(([reviews]) => reviews.length)).toEqual([100, 100, 1]);
});

it('brings back only the proposals whose review failed', async () => {
  const failure = { code: 'forbidden', detail: 'No.' };
  const { queue, sink, decided } = setUp(async () => [undefined, failure]);
  queue.approve([{ id: 'a' }, { id: 'b' }]);
  expect(decided()).toEqual(['a', 'b']);
  await queue.flush();
  expect(decided()).toEqual(['a']);
  expect(sink.failed).toHaveBeenCalledExactlyOnceWith([failure]);
});

it('brings back all of a batch that did not get through', async () => {
  const { queue, decided } = setUp(() => Promise.reject(new Error('Offline.')));
  queue.reject(['a', 'b']);
  await queue.flush();
  expect(decided()).toEqual([]);
});
