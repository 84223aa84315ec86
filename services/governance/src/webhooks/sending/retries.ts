import type { WebhookDelivery } from '#contracts';
import type { Outcome } from '../receivers/post.js';

/** The waits between attempts, in seconds: about a day in all. */
const WAITS = [2, 10, 60, 300, 1800, 3600, 7200, 14_400, 28_800, 28_800];
const JITTER = 0.1;
const LONGEST_REST = 3600;
const GONE = 410;

export interface Plan {
  status: WebhookDelivery['status'];
  /** Seconds until this delivery is tried again. */
  wait: number | null;
  /** Seconds until the receiver is sent anything. */
  rest: number;
}

/** `Retry-After` is a number of seconds or a date. */
function secondsAsked(retryAfter = ''): number {
  const seconds = /^\d+$/.test(retryAfter)
    ? Number(retryAfter)
    : (Date.parse(retryAfter) - Date.now()) / 1000;
  return seconds || 0;
}

/** What follows a delivery's attempt of this number, counted from 1. */
export function planAfter({ error, response_status, retryAfter }: Outcome, attempt: number): Plan {
  if (!error) return { status: 'delivered', wait: null, rest: 0 };
  const rest = Math.min(Math.max(1, secondsAsked(retryAfter)), LONGEST_REST);
  const wait = WAITS[attempt - 1];
  if (wait === undefined || response_status === GONE) return { status: 'failed', wait: null, rest };
  return { status: 'pending', wait: Math.max(rest, wait * (1 + JITTER * Math.random())), rest };
}
