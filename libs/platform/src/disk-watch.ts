import type { Log } from './log.js';

/** How long one failed write counts. Reads go on working, so nothing else would show that there is room again. */
const REMEMBERED_MS = 30_000;
/** Postgres's code, and the system's. */
const FULL_CODES = new Set(['53100', 'ENOSPC', 'EDQUOT']);
/** JetStream passes on the system's words, or says that its own store is used up. */
const FULL_MESSAGES = /no space left on device|insufficient (?:storage )?resources/i;

const isDiskFull = (error: unknown): boolean =>
  error instanceof Error &&
  (FULL_CODES.has(String(Reflect.get(error, 'code'))) ||
    (error.name === 'JetStreamApiError' && FULL_MESSAGES.test(error.message)));

/** A full disk is an outage that does not pass by itself, so it is logged and makes the service not ready. */
export class DiskWatch {
  private fullUntil = 0;
  private quietUntil = 0;

  constructor(private readonly log: Log) {}

  get isFull(): boolean {
    return Date.now() < this.fullUntil;
  }

  /** Whether this failure came from a full disk. */
  notice(error: unknown): boolean {
    if (!isDiskFull(error)) return false;
    this.fullUntil = Date.now() + REMEMBERED_MS;
    if (Date.now() >= this.quietUntil) {
      this.quietUntil = this.fullUntil;
      this.log.error('The disk is full, and writes fail until space is freed', error);
    }
    return true;
  }
}
