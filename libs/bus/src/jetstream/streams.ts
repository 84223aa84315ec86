import {
  DiscardPolicy,
  JetStreamApiCodes,
  JetStreamApiError,
  jetstreamManager,
  type StreamConfig,
} from '@nats-io/jetstream';
import { nanos, type NatsConnection } from '@nats-io/transport-node';
import { SESSION_ENDED } from '#contracts';

export type StreamSpec = Partial<StreamConfig> & { name: string };

const WEEK_MS = 7 * 24 * 3600 * 1000;

/** Discarding old events loses nothing: the outbox emits again whatever is unfinished. */
export const EVENTS_STREAM: StreamSpec = {
  name: 'VOUCH_EVENTS',
  subjects: ['vouch.events.>'],
  max_age: nanos(WEEK_MS),
  max_msgs: 1_000_000,
};

/** Sessions are not in Postgres yet, so a full intake refuses new ones rather than dropping old ones. */
export const INTAKE_STREAM: StreamSpec = {
  name: 'VOUCH_INTAKE',
  subjects: [SESSION_ENDED.subject],
  max_msgs: 100_000,
  discard: DiscardPolicy.New,
};

export const managerOf = (nats: NatsConnection) => jetstreamManager(nats, { checkAPI: false });

export const isMissing = (error: unknown): boolean =>
  error instanceof JetStreamApiError &&
  (error.code === JetStreamApiCodes.StreamNotFound || error.code === JetStreamApiCodes.ConsumerNotFound);

/** Leaves an existing stream as it is, so that operators may tune it. */
export async function ensureStream(nats: NatsConnection, spec: StreamSpec, replicas: number): Promise<void> {
  const { streams } = await managerOf(nats);
  try {
    await streams.info(spec.name);
  } catch (error) {
    if (!isMissing(error)) throw error;
    await streams.add({ ...spec, num_replicas: replicas });
  }
}
