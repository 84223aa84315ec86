import { setTimeout as pause } from 'node:timers/promises';
import { AckPolicy, jetstream, type Consumer, type JsMsg } from '@nats-io/jetstream';
import { nanos, type NatsConnection } from '@nats-io/transport-node';
import { Gathering } from './gathering.js';
import { ensureStream, isMissing, managerOf, type StreamSpec } from './streams.js';

const ACK_WAIT_MS = 10_000;
const POLL_MS = 2000;
const SHORTEST_FETCH_MS = 1000;
const RETRY_MS = 300;

export interface Subscription {
  stream: StreamSpec;
  replicas: number;
  durable: string;
  subject: string;
  batchSize: number;
  /** Acknowledges or naks each message itself. */
  receive(messages: JsMsg[]): Promise<void>;
}

/** Pulls batches from a durable consumer, and makes the stream and the consumer anew whenever they are gone. */
export class PullLoop {
  private readonly gathering = new Gathering();
  private consumer: Consumer | undefined;
  private receiving: Promise<void> | undefined;
  private stopped = false;

  constructor(
    private readonly nats: NatsConnection,
    private readonly subscription: Subscription,
  ) {}

  async start(): Promise<void> {
    this.consumer = await this.bind().catch(() => undefined);
    void this.run();
  }

  /** Finishes the batch in hand. */
  async stop(): Promise<void> {
    this.stopped = true;
    await this.receiving?.catch(() => undefined);
  }

  private async run(): Promise<void> {
    while (!this.stopped) {
      try {
        this.consumer ??= await this.bind();
        const messages = await this.pull(this.consumer);
        const began = performance.now();
        this.receiving = this.receive(messages);
        await this.receiving;
        const isPartial = messages.length > 0 && messages.length < this.subscription.batchSize;
        const pauseMs = isPartial ? this.gathering.pauseMs(performance.now() - began) : 0;
        if (pauseMs > 0) await pause(pauseMs, undefined, { ref: false });
      } catch {
        this.consumer = undefined;
        await pause(RETRY_MS, undefined, { ref: false });
      }
    }
  }

  private async bind(): Promise<Consumer> {
    const { stream, replicas, durable, subject } = this.subscription;
    const { consumers } = await managerOf(this.nats);
    const info = await consumers.info(stream.name, durable).catch(async (error: unknown) => {
      if (!isMissing(error)) throw error;
      await ensureStream(this.nats, stream, replicas);
      return consumers.add(stream.name, {
        durable_name: durable,
        filter_subject: subject,
        ack_policy: AckPolicy.Explicit,
        ack_wait: nanos(ACK_WAIT_MS),
        max_ack_pending: 10_000,
      });
    });
    return jetstream(this.nats).consumers.getConsumerFromInfo(info);
  }

  /** Waits for one message only, then takes those already queued behind it: no delay when idle, batches under load. */
  private async pull(consumer: Consumer): Promise<JsMsg[]> {
    const messages = await this.fetch(consumer, 1, POLL_MS);
    const queued = Math.min(messages[0]?.info.pending ?? 0, this.subscription.batchSize - 1);
    if (queued > 0) messages.push(...(await this.fetch(consumer, queued, SHORTEST_FETCH_MS)));
    return messages;
  }

  private async fetch(consumer: Consumer, count: number, expires: number): Promise<JsMsg[]> {
    const batch = await consumer.fetch({ max_messages: count, expires });
    // A server that restarts forgets the request and never ends it.
    const watchdog = setTimeout(() => {
      this.consumer = undefined;
      batch.stop();
    }, expires + POLL_MS).unref();
    const messages: JsMsg[] = [];
    try {
      for await (const message of batch) messages.push(message);
    } finally {
      clearTimeout(watchdog);
    }
    return messages;
  }

  private async receive(messages: JsMsg[]): Promise<void> {
    if (this.stopped) for (const message of messages) message.nak();
    if (this.stopped || messages.length === 0) return;
    const heartbeat = setInterval(() => {
      if (!this.nats.isClosed()) for (const message of messages) message.working();
    }, ACK_WAIT_MS / 4);
    try {
      await this.subscription.receive(messages);
    } finally {
      clearInterval(heartbeat);
    }
  }
}
