import { setTimeout as pause } from 'node:timers/promises';
import type { Answer } from '../../testing/index.js';
import { percentile, timed } from '../support/index.js';
import { isDegraded } from '../traffic/sender.js';
import type { Traffic } from '../traffic/traffic.js';
import type { Action } from './actions.js';

const TIMEOUT_MS = 60_000;
const PATIENCE_MS = 600_000;
/** Refused writes are sent again afterwards at this pace, so that the offered rate stays what it is said to be. */
const RESEND_EVERY_MS = 50;

export interface Outcome {
  answered: number;
  degraded: number;
  refused: number;
  unanswered: number;
  p50: number;
  p95: number;
  refusalP95: number;
  /** From the last request until all background work was done. */
  drainMs: number;
}

/** Starts `rate` actions a second whether or not the earlier ones have ended, as independent callers do. */
export async function offer(
  traffic: Traffic,
  mix: Action[],
  rate: number,
  seconds: number,
): Promise<Outcome> {
  const times = { answered: [] as number[], refused: [] as number[] };
  const counts = { degraded: 0, unanswered: 0 };
  const began = performance.now();
  let nextResend = began + seconds * 1000;
  const beforeRetry = ({ path }: { path: string }) => {
    if (path === '/search' || path.includes('?')) return Promise.resolve(false);
    nextResend = Math.max(nextResend, performance.now()) + RESEND_EVERY_MS;
    return pause(nextResend - performance.now(), true);
  };
  const onAnswer = (answer: Answer | undefined, ms: number) => {
    if (!answer) counts.unanswered++;
    else times[answer.status < 300 ? 'answered' : 'refused'].push(ms);
    if (answer && isDegraded(answer)) counts.degraded++;
  };

  traffic.sender.manners = { timeoutMs: TIMEOUT_MS, beforeRetry, onAnswer };
  const running = new Set<Promise<unknown>>();
  for (let started = 0; started < rate * seconds; started++) {
    const early = began + (started * 1000) / rate - performance.now();
    if (early > 0) await pause(early);
    const action = Promise.resolve(mix[started % mix.length]?.());
    running.add(action);
    void action.then(() => running.delete(action));
  }
  traffic.sender.manners = { timeoutMs: TIMEOUT_MS, beforeRetry };
  const [drainMs] = await timed(() => Promise.all(running).then(() => traffic.owner.idle(PATIENCE_MS)));
  return {
    ...counts,
    answered: times.answered.length,
    refused: times.refused.length,
    p50: percentile(times.answered, 0.5),
    p95: percentile(times.answered, 0.95),
    refusalP95: percentile(times.refused, 0.95),
    drainMs,
  };
}

export function describe(outcome: Outcome): string {
  const { answered, degraded, refused, unanswered, p50, p95, refusalP95, drainMs } = outcome;
  return [
    `${answered} answered (${degraded} degraded), p50 ${p50.toFixed(0)} ms, p95 ${p95.toFixed(0)} ms`,
    `${refused} refused${refused > 0 ? `, p95 ${refusalP95.toFixed(0)} ms` : ''}`,
    `${unanswered} unanswered`,
    `idle after ${(drainMs / 1000).toFixed(1)} s`,
  ].join('; ');
}
