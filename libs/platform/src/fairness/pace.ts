import { currentErrand, isPrompt } from './errand.js';

/** A queue that empties within this time is served whole. */
const GRACE_MS = 1500;
/** Work that arrives this many times faster than it is served was sent all at once, and gets longer unless it goes on. */
const BURST = { timesFaster: 4, most: 200, graceMs: 10_000 };
const WAIT_UNDER_OVERLOAD_MS = { expected: 300, longest: 500 };
/** A few slow requests in a row are no overload. */
const FEWEST_AHEAD = 3;
/** Refusals can empty the queue for a moment. An overload is over only after this long without one. */
const CALM_MS = 2000;
const WEIGHT_OF_LATEST = 0.1;

export const movingAverage = (average: number | undefined, latest: number): number =>
  average === undefined ? latest : average + WEIGHT_OF_LATEST * (latest - average);

/** Watches how fast a queue moves, to refuse on arrival what would wait too long in a lasting overload. */
export class Pace {
  private since = 0;
  private arrived = 0;
  private served = 0;
  private lastMoved = 0;
  private msPerTurn: number | undefined;
  private lastRefusal = -Infinity;

  private get isOverloaded(): boolean {
    return performance.now() - this.lastRefusal <= CALM_MS;
  }

  /** For each arrival that has to wait, with how many wait in all and how many of those go before it. */
  admits(waiting: number, ahead: number): boolean {
    const now = performance.now();
    const { isOverloaded } = this;
    if (waiting === 0) this.lastMoved = now;
    if (waiting === 0 && !isOverloaded) this.restart(now);
    this.arrived++;

    const isBurst = this.arrived > BURST.timesFaster * this.served && this.arrived <= BURST.most;
    // By when it reached the service, since earlier steps spread a burst out until it looks like a steady stream.
    const lastedMs = (currentErrand().arrived ?? now) - this.since;
    const hasLasted = isOverloaded || lastedMs > (isBurst ? BURST.graceMs : GRACE_MS);
    const isLate =
      ahead >= FEWEST_AHEAD && (ahead + 1) * (this.msPerTurn ?? 0) > WAIT_UNDER_OVERLOAD_MS.expected;
    if (!hasLasted || !isLate || !isPrompt()) return true;
    this.lastRefusal = now;
    return false;
  }

  /** Whether one that was let in is better refused after all, with this many of its workspace waiting behind it. */
  sheds(waitedMs: number, behind: number): boolean {
    return this.isOverloaded && behind >= FEWEST_AHEAD && waitedMs > WAIT_UNDER_OVERLOAD_MS.longest;
  }

  /** One that waited has got its turn. */
  moved(): void {
    const now = performance.now();
    this.msPerTurn = movingAverage(this.msPerTurn, now - this.lastMoved);
    this.lastMoved = now;
    this.served++;
  }

  private restart(now: number): void {
    this.since = now;
    this.arrived = 0;
    this.served = 0;
    this.msPerTurn = undefined;
  }
}
