import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Chores, Database, isOutage, Log, Metrics, type Chore } from '#platform';
import { HOUR_MS } from '../../shared/index.js';
import {
  claimWebhooks,
  forgetOldDeliveries,
  nextDelivery,
  recordAttempt,
  release,
  type Claimed,
} from './queue.js';
import { planAfter } from './retries.js';
import { Sender } from './sender.js';

const LOOK_EVERY_MS = 1000;
/** An attempt holds a socket, and no connection to Postgres, while it waits. */
const MOST_UNDER_WAY = 500;
const CLAIMED_AT_ONCE = 20;
const STOP_GRACE_MS = 1000;

/** Sends what is due, to each webhook side by side, so that none waits for another's receiver. */
@Injectable()
export class Dispatcher implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly underWay = new Map<AbortController, Promise<void>>();
  private readonly attempts;
  private chore?: Chore;
  private stopping = false;

  constructor(
    private readonly chores: Chores,
    private readonly database: Database,
    private readonly sender: Sender,
    private readonly log: Log,
    metrics: Metrics,
  ) {
    this.attempts = metrics.counter('vouch.webhook.attempts', 'Attempts to deliver to a webhook.');
  }

  onApplicationBootstrap(): void {
    this.chore = this.chores.every(LOOK_EVERY_MS, 'send webhooks', () => this.startDue());
    this.chores.every(HOUR_MS, 'forget old deliveries', () => forgetOldDeliveries(this.database));
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping = true;
    const timer = setTimeout(() => [...this.underWay.keys()].forEach((one) => one.abort()), STOP_GRACE_MS);
    await Promise.all(this.underWay.values());
    clearTimeout(timer);
  }

  private async startDue(): Promise<boolean> {
    const room = Math.min(CLAIMED_AT_ONCE, MOST_UNDER_WAY - this.underWay.size);
    if (this.stopping || room === 0) return false;
    const claimed = await claimWebhooks(this.database, room);
    for (const webhook of claimed) {
      if (this.stopping) await release(this.database, webhook, 0);
      else this.start(webhook);
    }
    return claimed.length === room;
  }

  private start(webhook: Claimed): void {
    const cutOff = new AbortController();
    const attempt = this.attempt(webhook, cutOff)
      // The claim then runs out, and the delivery is made again.
      .catch((error: unknown) => {
        if (!isOutage(error)) this.log.error('A delivery broke off', error, { webhook_id: webhook.id });
      })
      .finally(() => {
        this.underWay.delete(cutOff);
        this.chore?.wake();
      });
    this.underWay.set(cutOff, attempt);
  }

  private async attempt(webhook: Claimed, cutOff: AbortController): Promise<void> {
    const delivery = await nextDelivery(this.database, webhook);
    // A write that has not committed yet is adding to the digest.
    if (!delivery) return void (await release(this.database, webhook, LOOK_EVERY_MS / 1000));
    const outcome = await this.sender.send(webhook, delivery, cutOff);
    if (this.stopping && cutOff.signal.aborted) return void (await release(this.database, webhook, 0));

    const plan = planAfter(outcome, delivery.attempts + 1);
    await recordAttempt(this.database, webhook, delivery.id, { ...outcome, ...plan });
    this.attempts.add(1, { status: plan.status });
    if (plan.status === 'failed')
      this.log.warn('Gave up on a delivery', { webhook_id: webhook.id, delivery_id: delivery.id });
  }
}
