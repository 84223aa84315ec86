import type { NatsConnection } from '@nats-io/transport-node';
import { isOutage, sql, type Database, type Log } from '#platform';
import type { Outbox } from './outbox.js';
import { Settlement, settlementSubject } from './wire.js';

async function settle(
  database: Database,
  { table }: Outbox,
  { service, ids, failure }: Settlement,
): Promise<void> {
  await database.run(sql`
    with next as (
      select id, array_remove(waiting_for, ${service}) as waiting_for,
             array_remove(failed_in, ${service}) || ${failure ? [service] : []}::text[] as failed_in
      from ${table} where id = any(${ids}) order by id for update
    ), finished as (
      delete from ${table} outbox using next
      where outbox.id = next.id and next.waiting_for || next.failed_in = '{}'
    )
    update ${table} outbox
    set waiting_for = next.waiting_for, failed_in = next.failed_in, failure = coalesce(${failure ?? null}, failure)
    from next where outbox.id = next.id and next.waiting_for || next.failed_in <> '{}'`);
}

/** Strikes each handler off the rows that it has settled, and deletes a row when none is left. */
export async function hearSettlements(database: Database, outbox: Outbox, nats: NatsConnection, log: Log) {
  for await (const message of nats.subscribe(settlementSubject(database.schema), {
    queue: database.schema,
  })) {
    try {
      await settle(database, outbox, Settlement.parse(message.json()));
    } catch (error) {
      if (!isOutage(error)) log.error('A settlement was not recorded', error);
    }
  }
}
