import type { Msg, NatsConnection, Subscription } from '@nats-io/transport-node';
import type { EventMessage, EventReceiver } from '../events/event-receiver.js';
import { overtakingSubject } from '../events/overtaking.js';

/** What fails here is not tried again, since its copy in the stream is still to come. */
const withoutReplies = (event: unknown): EventMessage => ({
  seq: 0,
  json: () => event as never,
  ack: () => undefined,
  nak: () => undefined,
  term: () => undefined,
});

/** Handles the events that were sent past a consumer's backlog, beside its pull loops. */
export class PassingLane {
  private subscription: Subscription | undefined;
  private receiving: Promise<void> | undefined;
  private stopped = false;

  constructor(
    private readonly nats: NatsConnection,
    private readonly consumer: { durable: string; batchSize: number },
    private readonly receiver: EventReceiver,
  ) {}

  start(): void {
    const { durable } = this.consumer;
    this.subscription = this.nats.subscribe(overtakingSubject(durable), {
      queue: durable,
      callback: (error, message) => {
        if (error) return;
        this.receiving = Promise.resolve(this.receiving)
          .then(() => this.receive(message))
          .catch(() => undefined);
      },
    });
  }

  /** Finishes the batch in hand. */
  async stop(): Promise<void> {
    this.stopped = true;
    this.subscription?.unsubscribe();
    await this.receiving;
  }

  private async receive(message: Msg): Promise<void> {
    const messages = message.json<unknown[]>().map(withoutReplies);
    while (!this.stopped && messages.length > 0) {
      await this.receiver.receive(messages.splice(0, this.consumer.batchSize));
    }
  }
}
