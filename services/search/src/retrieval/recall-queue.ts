import { Injectable } from '@nestjs/common';
import { FairQueue, overloaded, Settings } from '#platform';
import { searchSettings } from '../settings.js';

/**
 * Lets a few recalls run at a time and refuses what it cannot keep up with. Without it the queue would form at the
 * model, and every recall would wait out its deadline there and then answer from words alone.
 */
@Injectable()
export class RecallQueue extends FairQueue {
  constructor(settings: Settings) {
    const atOnce = settings.read(searchSettings).VOUCH_RECALLS_AT_ONCE;
    super({ atOnce, spare: 2, adapts: true, refusal: () => overloaded('search') });
  }
}
