import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { VouchError } from '#contracts';
import { Settings } from '#platform';
import { searchSettings } from '../settings.js';

/** A queue that empties within this time is a burst, and is served whole. */
const LONGEST_BURST_MS = 10_000;
const WAIT_UNDER_OVERLOAD_MS = 500;
/** Refusals can empty the queue for a moment. An overload is over only after this long without one. */
const CALM_MS = 2000;
/** The first recalls of a burst say little about the pace of the rest. */
const PACE_KNOWN_AFTER_MS = 2000;

/**
 * Lets a few recalls run at a time and refuses what it cannot keep up with. Without it the queue would form at the
 * model, and every recall would wait out its deadline there and then answer from words alone.
 */
@Injectable()
export class RecallQueue {
  private readonly inTurn;
  private busySince = 0;
  private begunWhileBusy = 0;
  private lastRefusal = -Infinity;

  constructor(settings: Settings) {
    this.inTurn = pLimit(settings.read(searchSettings).VOUCH_RECALLS_AT_ONCE);
  }

  async run<Result>(recall: () => Promise<Result>): Promise<Result> {
    const arrived = performance.now();
    if (this.inTurn.pendingCount === 0 && arrived - this.lastRefusal > CALM_MS) {
      this.busySince = arrived;
      this.begunWhileBusy = 0;
    }
    // A caller who would be refused after waiting is better told at once.
    this.refuseIfLate(arrived, arrived + this.expectedWaitMs(arrived));
    return this.inTurn(() => {
      this.refuseIfLate(arrived, performance.now());
      this.begunWhileBusy++;
      return recall();
    });
  }

  private expectedWaitMs(now: number): number {
    const busyMs = now - this.busySince;
    if (busyMs < PACE_KNOWN_AFTER_MS || this.begunWhileBusy === 0) return 0;
    return (this.inTurn.pendingCount * busyMs) / this.begunWhileBusy;
  }

  private refuseIfLate(arrived: number, turn: number): void {
    if (turn - this.busySince > LONGEST_BURST_MS && turn - arrived > WAIT_UNDER_OVERLOAD_MS) {
      this.lastRefusal = performance.now();
      throw new VouchError('unavailable', 'The search service is overloaded. Try again shortly.');
    }
  }
}
