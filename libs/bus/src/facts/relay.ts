import { jetstream } from '@nats-io/jetstream';
import type { NatsConnection } from '@nats-io/transport-node';
import { VouchError } from '#contracts';
import { sql, type Database } from '#platform';
import { ensureStream, EVENTS_STREAM } from '../jetstream/streams.js';
import type { Outbox } from './outbox.js';

const BATCH = 500;

/**
 * Publishes a batch of outbox rows, and says whether more wait. Rows are marked before they are sent, so no lock
 * is held across the network; the sweep finds those that a crash leaves behind.
 */
export async function relay(database: Database, { table }: Outbox, nats: NatsConnection, replicas: number) {
  const rows = await database.rows<{ id: string; subject: string; event: string }>(sql`
    with claimed as (
      update ${table} set published_at = now()
      where id = any(array(
        select id from ${table} where published_at is null order by seq limit ${BATCH} for update skip locked))
      returning id, seq, subject, event)
    select id, subject, event from claimed order by seq`);
  const stream = jetstream(nats);
  const results = await Promise.allSettled(rows.map(({ subject, event }) => stream.publish(subject, event)));
  const unsent = rows.filter((_, index) => results[index]?.status === 'rejected').map(({ id }) => id);
  if (unsent.length === 0) return rows.length === BATCH;

  await database.run(sql`update ${table} set published_at = null where id = any(${unsent})`);
  await ensureStream(nats, EVENTS_STREAM, replicas).catch((cause: unknown) => {
    throw new VouchError('unavailable', 'JetStream did not answer.', { cause });
  });
  return false;
}
