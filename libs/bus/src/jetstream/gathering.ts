const BETWEEN_BATCHES_MS = 200;
const BURST = 20;

/**
 * A small batch costs nearly as much as a full one. So after a burst, which is handled at once, a steady stream of
 * events is left to gather between batches.
 */
export class Gathering {
  private paidUntil = -Infinity;

  /** How long to wait after a batch that was not full. */
  pauseMs(now = performance.now()): number {
    this.paidUntil = Math.max(this.paidUntil, now - BURST * BETWEEN_BATCHES_MS) + BETWEEN_BATCHES_MS;
    return Math.max(0, this.paidUntil - now);
  }
}
