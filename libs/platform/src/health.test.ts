import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { DiskWatch } from './disk-watch.js';
import { Health } from './health.js';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

it('names a service whose check never answers, and not the others', async () => {
  const health = new Health();
  health.require('governance', () => new Promise(() => {}));
  health.require('guardrails', () => true);
  const answer = health.notReady();
  await vi.advanceTimersByTimeAsync(2000);
  expect(await answer).toEqual(['governance']);
});

it('logs a full disk once in a while, and forgets it when writes stop failing', () => {
  const log = { error: vi.fn() };
  const disk = new DiskWatch(log);
  const failure = (code) => Object.assign(new Error('failed'), { code });
  expect([disk.notice(failure('ECONNRESET')), disk.isFull]).toEqual([false, false]);
  for (const code of ['53100', 'ENOSPC']) expect(disk.notice(failure(code))).toBe(true);
  expect([disk.isFull, log.error.mock.calls.length]).toEqual([true, 1]);
  vi.advanceTimersByTime(30_000);
  expect(disk.isFull).toBe(false);
});
