import { Injectable } from '@nestjs/common';
import { Metrics } from '#platform';

@Injectable()
export class RecallCounter {
  private readonly recalls;

  constructor(metrics: Metrics) {
    this.recalls = metrics.counter(
      'vouch.recalls',
      'Searches and context blocks, and whether they were degraded.',
    );
  }

  count(via: 'search' | 'context', degraded: boolean): void {
    this.recalls.add(1, { via, degraded });
  }
}
