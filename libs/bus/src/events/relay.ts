import { jetstream } from '@nats-io/jetstream';
import type { NatsConnection } from '@nats-io/transport-node';
import { VouchError } from '#contracts';
import { sql, type Database } from '#platform';
import { ensureStream, EVENTS_STREAM } from '../jetstream/streams.js';
import type { Outbox } from './outbox.js';

const BATCH = 500;

interface Row {
  id: string;
  subject: string;
  event: string;
}

/** One connection keeps its order, so only the last is acknowledged. The sweep finds any other that went missing. */
async function publish(nats: NatsConnection, rows: Row[]): Promise<boolean> {
  const last = rows.at(-1);
  try {
    for (const { subject, event } of rows.slice(0, -1)) nats.publish(subject, event);
    if (last) await jetstream(nats).publish(last.subject, last.event);
    return true;
  } catch {
    return false;
  }
}

/**
 * Publishes a batch of outbox rows, and says whether more wait. Rows are marked before they are sent, so no lock
 * is held across the network; the sweep finds those that a crash leaves behind.
 */
export async function relay(database: Database, { table }: Outbox, nats: NatsConnection, replicas: number) {
  const rows = await database.rows<Row>(sql`
    with claimed as (
      update ${table} set published_at = now()
      where id = any(array(
        select id from ${table} where published_at is null order by seq limit ${BATCH} for update skip locked))
      returning id, seq, subject, event)
    select id, subject, event from claimed order by seq`);
  if (await publish(nats, rows)) return rows.length === BATCH;

  await database.run(
    sql`update ${table} set published_at = null where id = any(${rows.map(({ id }) => id)})`,
  );
  await ensureStream(nats, EVENTS_STREAM, replicas).catch((cause: unknown) => {
    throw new VouchError('unavailable', 'JetStream did not answer.', { cause });
  });
  return false;
}
