import { Injectable } from '@nestjs/common';
import { Conditions } from '#bus';

type Dependency = 'reading model' | 'judging model' | 'llm';

/** Work that waits is retried more often than this, so an older failure no longer holds anything up. */
const REMEMBERED_MS = 30_000;

/** Reports the service as degraded while work waits for a model. */
@Injectable()
export class Outages {
  private readonly failedAt = new Map<Dependency, number>();

  constructor(conditions: Conditions) {
    conditions.add(() => {
      const isWaiting = [...this.failedAt.values()].some((time) => Date.now() - time < REMEMBERED_MS);
      return { state: isWaiting ? 'degraded' : 'up' };
    });
  }

  began(dependency: Dependency): void {
    this.failedAt.set(dependency, Date.now());
  }

  ended(dependency: Dependency): void {
    this.failedAt.delete(dependency);
  }
}
