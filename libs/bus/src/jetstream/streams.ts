import {
  DiscardPolicy,
  JetStreamApiCodes,
  JetStreamApiError,
  jetstreamManager,
  type JetStreamAccountStats,
  type StreamConfig,
} from '@nats-io/jetstream';
import { nanos, type NatsConnection } from '@nats-io/transport-node';
import { SESSION_ENDED } from '#contracts';

export type StreamSpec = Partial<StreamConfig> & { name: string };

const WEEK_MS = 7 * 24 * 3600 * 1000;
const MAX_BYTES_REQUIRED = 10113;
const LARGEST_RESERVATION = 2 ** 30;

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

/** A quarter of the account's storage, so that both streams fit and others' still do. It is reserved at once. */
function shareOf({ limits, tiers }: JetStreamAccountStats, replicas: number): number {
  const { max_storage, storage_max_stream_bytes } = tiers?.[`R${replicas}` as 'R1']?.limits ?? limits;
  const bounds = [max_storage / 4 / replicas, storage_max_stream_bytes].filter((bytes) => bytes > 0);
  return Math.floor(Math.min(LARGEST_RESERVATION, ...bounds));
}

/** Leaves an existing stream as it is, so that operators may tune it. */
export async function ensureStream(nats: NatsConnection, spec: StreamSpec, replicas: number): Promise<void> {
  const manager = await managerOf(nats);
  try {
    await manager.streams.info(spec.name);
  } catch (error) {
    if (!isMissing(error)) throw error;
    const config = { ...spec, num_replicas: replicas };
    await manager.streams.add(config).catch(async (refusal: unknown) => {
      if (!(refusal instanceof JetStreamApiError) || refusal.code !== MAX_BYTES_REQUIRED) throw refusal;
      await manager.streams.add({ ...config, max_bytes: shareOf(await manager.getAccountInfo(), replicas) });
    });
  }
}
