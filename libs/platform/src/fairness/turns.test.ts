import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { onErrand } from './errand.js';
import { Turns } from './turns.js';

const WHOLE = { alone: ['workspace'] };
const about = (subject) => ({ shared: ['workspace'], alone: [subject] });

let turns, begun;
beforeEach(() => {
  vi.useFakeTimers();
  turns = new Turns(() => new Error('busy'));
  begun = [];
});
afterEach(() => vi.useRealTimers());

const take = (name, locks, ms, withinMs = 20_000) =>
  turns
    .run(locks, withinMs, () => {
      begun.push(name);
      return new Promise((resolve) => setTimeout(resolve, ms, 'ok'));
    })
    .catch(({ message }) => message);

it('lets a write pass those that wait for an erasure, but only while that lasts', async () => {
  void take('erasure', about('ana'), 100);
  void take('ana', about('ana'), 10);
  void take('review', WHOLE, 10);
  void take('ben', about('ben'), 150);
  expect(begun).toEqual(['erasure', 'ben']);
  await vi.advanceTimersByTimeAsync(200);
  expect(begun).toEqual(['erasure', 'ben', 'ana', 'review']);
  expect(turns.isEmpty).toBe(true);
});

it('lets a write pass those that wait for an erasure on another replica', async () => {
  void turns.run(WHOLE, 20_000, (setHeldUp) => {
    setTimeout(setHeldUp, 10, true);
    return new Promise((resolve) => setTimeout(resolve, 100));
  });
  void take('review', WHOLE, 10);
  void take('ben', about('ben'), 10);
  await vi.advanceTimersByTimeAsync(50);
  expect(begun).toEqual(['ben']);
  await vi.advanceTimersByTimeAsync(100);
  expect(begun).toEqual(['ben', 'review']);
});

it('does not let a stream of small writes keep a large one waiting', async () => {
  for (let index = 0; index < 20; index++) {
    void take(index, about(`user-${index}`), 25);
    if (index === 0) void take('retraction', WHOLE, 10);
    await vi.advanceTimersByTimeAsync(10);
  }
  expect(begun.slice(0, 5)).toEqual([0, 1, 2, 'retraction', 3]);
});

it('never runs a write whose wait has ended', async () => {
  const ends = Promise.all([take('long', WHOLE, 100), take('late', WHOLE, 10, 50), take('next', WHOLE, 10)]);
  await vi.runAllTimersAsync();
  expect([await ends, begun]).toEqual([
    ['ok', 'busy', 'ok'],
    ['long', 'next'],
  ]);
});

it('refuses on arrival once writes have long come faster than they are done', async () => {
  const ends = [];
  for (let index = 0; index < 400; index++) {
    ends.push(onErrand({ deadline: performance.now() + 30_000 }, () => take(index, WHOLE, 50)));
    await vi.advanceTimersByTimeAsync(25);
  }
  await vi.advanceTimersByTimeAsync(500);
  expect(turns.isEmpty).toBe(true);
  expect((await Promise.all(ends)).filter((end) => end === 'ok').length).toBeGreaterThanOrEqual(200);
});
