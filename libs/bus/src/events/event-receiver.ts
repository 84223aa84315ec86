import { setTimeout as pause } from 'node:timers/promises';
import type { JsMsg } from '@nats-io/jetstream';
import type { NatsConnection } from '@nats-io/transport-node';
import type { DomainEvent, ServiceName } from '#contracts';
import { isOutage, nameError, onErrand, WorkspaceBusy, type Log } from '#platform';
import { SetAside } from '../jetstream/set-aside.js';
import type { Delivery } from './handlers.js';
import { traceHandling } from './tracing.js';
import { fromCloudEvent, settlementSubject, type Settlement } from './wire.js';

const ATTEMPTS = 4;
const FIRST_RETRY_MS = 250;
const OUTAGE_PAUSE_MS = 500;
const BULK_FROM_EVENTS = 20;

export type EventMessage = Pick<JsMsg, 'seq' | 'json' | 'ack' | 'nak' | 'term'>;

interface Received {
  message: EventMessage;
  origin: string;
  event: DomainEvent;
  traceparent: unknown;
}

/** Decides what becomes of each delivered event: finished, tried again, or a dead letter. */
export class EventReceiver {
  /** Counted here and not by JetStream, whose count also rises through an outage. */
  private readonly failures = new Map<string, number>();
  private readonly busy = new SetAside();
  private waiting = false;

  constructor(
    private readonly service: ServiceName,
    private readonly nats: NatsConnection,
    private readonly log: Log,
    private readonly handle: (events: DomainEvent[], delivery: Delivery) => Promise<void>,
  ) {}

  async receive(messages: EventMessage[]): Promise<void> {
    // An outbox may emit an event again while its first copy is still queued.
    const batch = new Map<string, Received>();
    for (const message of messages) {
      const received = this.parse(message);
      if (received && !batch.has(received.event.id)) batch.set(received.event.id, received);
      else message.term();
    }
    await this.attempt([...batch.values()]);
  }

  private parse(message: EventMessage): Received | undefined {
    try {
      return { message, ...fromCloudEvent(message.json()) };
    } catch {
      this.log.warn('Dropped a message that is not an event', { stream_seq: message.seq });
      return undefined;
    }
  }

  /** Gives back the events of workspaces that are busy, and returns the rest. */
  private withoutBusy(offered: Received[]): Received[] {
    return offered.filter(({ message, event }) => {
      const delayMs = this.busy.remainingMs(event.workspace.id);
      if (delayMs > 0) message.nak(delayMs);
      return delayMs === 0;
    });
  }

  private async attempt(offered: Received[]): Promise<void> {
    const batch = this.withoutBusy(offered);
    if (batch.length === 0) return;
    const workspaceIds = [...new Set(batch.map(({ event }) => event.workspace.id))];
    const errand = {
      workspaceId: workspaceIds.length === 1 ? workspaceIds[0] : undefined,
      isBackground: true,
      isBulk: batch.length >= BULK_FROM_EVENTS,
    };
    const alone = batch.length === 1 ? batch[0] : undefined;
    const attempt = 1 + ((alone && this.failures.get(alone.event.id)) ?? 0);
    try {
      const events = batch.map(({ event }) => event);
      await traceHandling(this.service, batch, () =>
        onErrand(errand, () => this.handle(events, { isLastAttempt: attempt >= ATTEMPTS })),
      );
    } catch (error) {
      if (error instanceof WorkspaceBusy && workspaceIds.includes(error.workspaceId)) {
        this.busy.add(error.workspaceId);
        await this.attempt(batch);
      } else if (isOutage(error)) await this.waitOut(batch, error);
      else if (alone) this.fail(alone, attempt, error);
      else for (const one of batch) await this.attempt([one]);
      return;
    }
    this.waiting = false;
    this.settle(batch);
  }

  private async waitOut(batch: Received[], error: unknown): Promise<void> {
    if (!this.waiting)
      this.log.warn('Waiting out an outage', { event: batch[0]?.event.name, cause: nameError(error) });
    this.waiting = true;
    // The pause keeps the backlog in the stream; the longer delay lets other events go first.
    await pause(OUTAGE_PAUSE_MS);
    for (const { message } of batch) message.nak(OUTAGE_PAUSE_MS);
  }

  private fail(received: Received, attempt: number, error: unknown): void {
    const { event, message } = received;
    this.log.error('A handler failed', error, { event: event.name, event_id: event.id, attempt });
    if (attempt >= ATTEMPTS) return this.settle([received], nameError(error));
    this.failures.set(event.id, attempt);
    message.nak(FIRST_RETRY_MS * 2 ** (attempt - 1));
  }

  /** A settlement that is lost costs one more delivery: the outbox still has the row. */
  private settle(batch: Received[], failure?: string): void {
    for (const origin of new Set(batch.map((one) => one.origin))) {
      const ids = batch.filter((one) => one.origin === origin).map(({ event }) => event.id);
      const settlement: Settlement = { service: this.service, ids, failure };
      this.nats.publish(settlementSubject(origin), JSON.stringify(settlement));
    }
    for (const { message, event } of batch) {
      this.failures.delete(event.id);
      if (failure) message.term();
      else message.ack();
    }
  }
}
