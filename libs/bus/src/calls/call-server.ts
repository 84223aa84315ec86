import { setTimeout as pause } from 'node:timers/promises';
import type { NatsConnection, Subscription, SubscriptionOptions } from '@nats-io/transport-node';
import { ServerNats } from '@nestjs/microservices';

/** A server that is down confirms nothing. */
const CONFIRMED_WITHIN_MS = 2000;

/** Nest's NATS transport, except that it also answers the calls that are on their way when it stops. */
export class CallServer extends ServerNats {
  private readonly listening: Subscription[] = [];

  override bindEvents(client: NatsConnection): void {
    const subscribe = (subject: string, options: SubscriptionOptions) => {
      const subscription = client.subscribe(subject, options);
      this.listening.push(subscription);
      return subscription;
    };
    super.bindEvents({ subscribe });
  }

  /** Nest only unsubscribes, and the client then drops what NATS had already sent. */
  override async close(): Promise<void> {
    const drained = Promise.allSettled(this.listening.splice(0).map((subscription) => subscription.drain()));
    await Promise.race([drained, pause(CONFIRMED_WITHIN_MS, undefined, { ref: false })]);
    await super.close();
  }
}
