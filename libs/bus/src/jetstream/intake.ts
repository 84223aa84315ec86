import type { JsMsg } from '@nats-io/jetstream';
import { Match, type NatsConnection } from '@nats-io/transport-node';
import {
  contextFrom,
  hashCredential,
  inSpan,
  isOutage,
  onErrand,
  SpanKind,
  WorkspaceBusy,
  type Log,
} from '#platform';
import type { IntakeMessage } from '../events/handlers.js';
import type { SetAside } from './set-aside.js';
import { INTAKE_STREAM, managerOf } from './streams.js';

const AFTER_OUTAGE_MS = 1000;
const AFTER_FAULT_MS = 30_000;

/** A session that its handler cannot take stays in the stream, which is its only copy. */
export async function receiveIntake(
  nats: NatsConnection,
  log: Log,
  busy: SetAside,
  messages: JsMsg[],
  handle: (message: IntakeMessage) => Promise<void>,
): Promise<void> {
  for (const message of messages) {
    const authorization = message.headers?.get('Authorization', Match.IgnoreCase) || undefined;
    const sender = hashCredential(authorization ?? '');
    const delayMs = busy.remainingMs(sender);
    if (delayMs > 0) {
      message.nak(delayMs);
      continue;
    }
    try {
      const span = { kind: SpanKind.CONSUMER, parent: contextFrom(message.headers?.get('traceparent')) };
      await inSpan('ingest takes a session', span, () =>
        onErrand({ isBackground: true }, () =>
          handle({
            id: `${message.seq}-${message.info.timestampNanos}`,
            publishedAt: new Date(message.info.timestampNanos / 1e6),
            authorization,
            body: message.data,
          }),
        ),
      );
    } catch (error) {
      if (error instanceof WorkspaceBusy) busy.add(sender);
      if (!isOutage(error)) log.error('An incoming session failed and will be tried again', error);
      message.nak(isOutage(error) ? AFTER_OUTAGE_MS : AFTER_FAULT_MS);
      continue;
    }
    // Only erasing removes the text and the key from disk; acknowledging or purging leaves them.
    await (await managerOf(nats)).streams.deleteMessage(INTAKE_STREAM.name, message.seq, true);
    message.ack();
  }
}
