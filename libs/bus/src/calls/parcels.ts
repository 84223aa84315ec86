import { createInbox, type NatsConnection } from '@nats-io/transport-node';
import { VouchError } from '#contracts';
import { INBOX_PREFIX } from '../connection.js';

/** A body, or where to collect one that is too large for a NATS message. */
export type Packed<Body> = { body: Body } | { parcel: { subject: string; parts: number } };

const DEFAULT_MAX_PAYLOAD = 1024 * 1024;
const ROOM_FOR_ENVELOPE = 8192;
const COLLECT_WITHIN_MS = 20_000;

/** The sender keeps a large body and the receiver pulls it, so that all parts reach the same replica. */
export function pack<Body>(nats: NatsConnection, body: Body): Packed<Body> {
  const partSize = (nats.info?.max_payload ?? DEFAULT_MAX_PAYLOAD) - ROOM_FOR_ENVELOPE;
  const json = JSON.stringify(body);
  if (Buffer.byteLength(json) <= partSize) return { body };

  const bytes = Buffer.from(json);
  const parcel = { subject: createInbox(INBOX_PREFIX), parts: Math.ceil(bytes.length / partSize) };
  const subscription = nats.subscribe(parcel.subject, {
    max: parcel.parts,
    callback: (error, request) => {
      if (error) return;
      const start = Number(request.string()) * partSize;
      request.respond(bytes.subarray(start, start + partSize));
    },
  });
  const abandon = setTimeout(() => subscription.unsubscribe(), COLLECT_WITHIN_MS).unref();
  void subscription.closed.then(() => clearTimeout(abandon));
  return { parcel };
}

export async function unpack<Body>(nats: NatsConnection, packed: Packed<Body>): Promise<Body> {
  if ('body' in packed) return packed.body;
  const parts: Uint8Array[] = [];
  try {
    while (parts.length < packed.parcel.parts) {
      parts.push(
        (await nats.request(packed.parcel.subject, String(parts.length), { timeout: COLLECT_WITHIN_MS }))
          .data,
      );
    }
  } catch (cause) {
    throw new VouchError('unavailable', 'A large message was cut off between services. Send it again.', {
      cause,
    });
  }
  return JSON.parse(Buffer.concat(parts).toString()) as Body;
}
