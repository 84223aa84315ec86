const BETWEEN_BATCHES_MS = { least: 200, most: 1500 };
/** On busy cores a batch takes longer, so the next one waits longer and leaves the cores to requests. */
const TIMES_ITS_DURATION = 4;
const BURST_MS = 4000;

/**
 * A small batch costs nearly as much as a full one. So after a burst, which is handled at once, a steady stream of
 * events is left to gather between batches.
 */
export class Gathering {
  private paidUntil = -Infinity;

  /** How long to wait after a batch that was not full. */
  pauseMs(tookMs: number, now = performance.now()): number {
    const { least, most } = BETWEEN_BATCHES_MS;
    const betweenMs = Math.min(most, Math.max(least, TIMES_ITS_DURATION * tookMs));
    this.paidUntil = Math.max(this.paidUntil, now - BURST_MS) + betweenMs;
    return Math.max(0, this.paidUntil - now);
  }
}
