// A request needs many short turns of the event loop. Beside bulk work it would wait a long one for each of them.
import { setTimeout as pause } from 'node:timers/promises';
import { currentErrand, isPrompt, type Errand } from './errand.js';
import { Shares } from './shares.js';

const LOOK_EVERY_MS = 3;
/** Work that is over sooner is no bulk, whatever its kind. */
const BULK_FROM_MS = 20;
/** So that a steady stream of requests slows bulk work, and never stops it. */
const MOST_WAITED_FOR_EACH_MS_WORKED = 2;

/** Of the whole process, since its services share one event loop. */
const prompt = new Shares();
const accounts = new WeakMap<Errand, { began: number; waitedMs: number }>();

/** Runs the call in hand. If its asker expects a quick answer, other workspaces' bulk work gives way meanwhile. */
export function withRightOfWay<Result>(work: () => Promise<Result>): Promise<Result> {
  const { workspaceId } = currentErrand();
  return workspaceId && isPrompt() ? prompt.holding(workspaceId, work) : work();
}

/** For bulk work, between its steps. It never waits for its own workspace's requests, which may need its locks. */
export async function giveWay(): Promise<void> {
  const errand = currentErrand();
  if (!errand.isBulk || !errand.workspaceId) return;
  const account = accounts.get(errand) ?? { began: errand.arrived ?? performance.now(), waitedMs: 0 };
  accounts.set(errand, account);
  const from = performance.now();
  const workedMs = from - account.began - account.waitedMs;
  if (workedMs < BULK_FROM_MS) return;
  const until = from + MOST_WAITED_FOR_EACH_MS_WORKED * workedMs - account.waitedMs;
  while (prompt.total > prompt.of(errand.workspaceId) && performance.now() < until)
    await pause(LOOK_EVERY_MS);
  account.waitedMs += performance.now() - from;
}
