import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { VouchError } from '#contracts';
import { Settings } from '#platform';
import { searchSettings } from '../settings.js';

/** A queue that empties within this time is a burst, and is served whole. */
const LONGEST_BURST_MS = 10_000;
const WAIT_UNDER_OVERLOAD_MS = 500;

/**
 * Lets a few recalls run at a time and refuses what it cannot keep up with. Without it the queue would form at the
 * model, and every recall would wait out its deadline there and then answer from words alone.
 */
@Injectable()
export class RecallQueue {
  private readonly inTurn;
  private lastEmpty = 0;

  constructor(settings: Settings) {
    this.inTurn = pLimit(settings.read(searchSettings).VOUCH_RECALLS_AT_ONCE);
  }

  run<Result>(recall: () => Promise<Result>): Promise<Result> {
    const arrived = performance.now();
    if (this.inTurn.pendingCount === 0) this.lastEmpty = arrived;
    return this.inTurn(() => {
      const now = performance.now();
      if (now - this.lastEmpty > LONGEST_BURST_MS && now - arrived > WAIT_UNDER_OVERLOAD_MS) {
        throw new VouchError('unavailable', 'The search service is overloaded. Try again shortly.');
      }
      return recall();
    });
  }
}
