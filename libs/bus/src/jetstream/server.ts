import type { NatsConnection } from '@nats-io/transport-node';
import { Server, type CustomTransportStrategy, type MessageHandler } from '@nestjs/microservices';
import { isObservable, lastValueFrom } from 'rxjs';
import { eventSubject, SESSION_ENDED, type ServiceName } from '#contracts';
import type { Log, Metrics } from '#platform';
import { EventReceiver } from '../events/event-receiver.js';
import { INTAKE_PATTERN, JETSTREAM, type HandlerOptions } from '../events/handlers.js';
import { durableName, requireRouted } from '../events/routing.js';
import { receiveIntake } from './intake.js';
import { PassingLane } from './passing-lane.js';
import { PullLoop, type Subscription } from './pull-loop.js';
import { SetAside } from './set-aside.js';
import { EVENTS_STREAM, INTAKE_STREAM, managerOf } from './streams.js';

/** Nest reports a handler's failure as an erroring Observable. Awaiting the call alone would acknowledge it. */
const awaiting = (handler: MessageHandler) => async (data: unknown, context?: unknown) => {
  const result: unknown = await handler(data, context);
  if (isObservable(result)) await lastValueFrom(result, { defaultValue: undefined });
};

/** The JetStream transport for Nest: one durable consumer for each pattern, shared by the service's replicas. */
export class JetStreamServer extends Server implements CustomTransportStrategy {
  override transportId = JETSTREAM;
  private readonly subscriptions: Subscription[] = [];
  private readonly lanes: PassingLane[] = [];
  private loops: PullLoop[] = [];

  constructor(
    private readonly service: ServiceName,
    private readonly nats: NatsConnection,
    private readonly replicas: number,
    private readonly log: Log,
    metrics: Metrics,
  ) {
    super();
    const description = 'Messages that a consumer has yet to take or to acknowledge.';
    metrics.gauge('vouch.consumer.lag', { description }, () =>
      Promise.all(this.subscriptions.map((subscription) => this.lagOf(subscription))),
    );
  }

  async listen(callback: (error?: unknown) => void): Promise<void> {
    try {
      this.loops = [...this.messageHandlers].flatMap(([pattern, handler]) => {
        const { concurrency = 1 } = handler.extras as HandlerOptions;
        const subscription = this.subscriptionFor(pattern, handler);
        this.subscriptions.push(subscription);
        return Array.from({ length: concurrency }, () => new PullLoop(this.nats, subscription));
      });
      for (const loop of this.loops) await loop.start();
      for (const lane of this.lanes) lane.start();
      callback();
    } catch (error) {
      callback(error);
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.loops, ...this.lanes].map((taker) => taker.stop()));
  }

  on(): never {
    throw new Error('The JetStream transport has no status events.');
  }

  unwrap<T>(): T {
    return this.nats as T;
  }

  private async lagOf({ stream, durable }: Subscription) {
    const info = await (await managerOf(this.nats)).consumers.info(stream.name, durable);
    return {
      value: info.num_pending + info.num_ack_pending,
      attributes: { service: this.service, consumer: durable },
    };
  }

  private subscriptionFor(pattern: string, handler: MessageHandler): Subscription {
    const { service, nats, replicas, log } = this;
    if (pattern === INTAKE_PATTERN) {
      const busy = new SetAside();
      return {
        stream: INTAKE_STREAM,
        replicas,
        durable: service,
        subject: SESSION_ENDED.subject,
        batchSize: 1,
        receive: (messages) => receiveIntake(nats, log, busy, messages, awaiting(handler)),
      };
    }
    requireRouted(service, pattern);
    const receiver = new EventReceiver(service, nats, log, awaiting(handler));
    const consumer = {
      durable: durableName(service, pattern),
      batchSize: (handler.extras as HandlerOptions).batchSize ?? 100,
    };
    this.lanes.push(new PassingLane(nats, consumer, receiver));
    return {
      ...consumer,
      stream: EVENTS_STREAM,
      replicas,
      subject: eventSubject('*', pattern),
      receive: (messages) => receiver.receive(messages),
    };
  }
}
