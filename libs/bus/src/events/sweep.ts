import type { NatsConnection } from '@nats-io/transport-node';
import type { ServiceName } from '#contracts';
import { sql, type Database } from '#platform';
import { EVENTS_STREAM, managerOf } from '../jetstream/streams.js';
import type { Outbox } from './outbox.js';
import { durableName } from './routing.js';

const GRACE = '3 seconds';

/**
 * Emits again the events that a service has not settled although its consumer has nothing left: the stream lost
 * them, or the settlement was lost. While the consumer has a backlog they may be in it, so they are left alone.
 */
export async function sweep(database: Database, { table }: Outbox, nats: NatsConnection): Promise<void> {
  const overdue = await database.rows<{ name: string; service: ServiceName; before: Date }>(sql`
    select distinct name, unnest(waiting_for) as service, now() - ${GRACE}::interval as before
    from ${table} where published_at < now() - ${GRACE}::interval`);
  for (const { name, service, before } of overdue) {
    const { consumers } = await managerOf(nats);
    const consumer = await consumers
      .info(EVENTS_STREAM.name, durableName(service, name))
      .catch(() => undefined);
    if (!consumer || consumer.num_pending + consumer.num_ack_pending > 0) continue;
    await database.run(sql`
      update ${table} set published_at = null
      where id in (
        select id from ${table}
        where name = ${name} and ${service} = any(waiting_for) and published_at < ${before} for update skip locked)`);
  }
}

export async function forgetRefusals(database: Database, { table }: Outbox): Promise<void> {
  await database.run(
    sql`delete from ${table} where event is null and created_at < now() - interval '30 days'`,
  );
}
