import { movingAverage } from './pace.js';

const LEAST = 3;
/** Work this quick needs no holding back, however much quicker it is alone. */
const QUICK_MS = 200;
const MOST_SLOWDOWN = 1.5;

/**
 * How much work runs at once. Where more at once only makes each slower, as on busy cores, the limit falls, so the
 * excess waits where it can be refused. Where the time goes on waiting for a remote model, it stays high.
 */
export class AdaptiveLimit {
  private limit: number;
  private aloneMs: number | undefined;
  private latelyMs: number | undefined;

  constructor(private readonly most: number) {
    this.limit = most;
  }

  get value(): number {
    return this.limit;
  }

  /** Work took `ms`, and began as one of `among`. */
  record(ms: number, among: number): void {
    if (among <= LEAST) this.aloneMs = movingAverage(this.aloneMs, ms);
    this.latelyMs = movingAverage(this.latelyMs, ms);
    const isSlowed = this.latelyMs > Math.max(QUICK_MS, MOST_SLOWDOWN * (this.aloneMs ?? 0));
    // It follows what is in use, or it would have far to fall when an overload begins.
    if (isSlowed && among > LEAST) this.limit = Math.max(LEAST, Math.min(this.limit, among) - 1);
    else if (!isSlowed && among >= this.limit) this.limit = Math.min(this.most, this.limit + 1);
  }
}
