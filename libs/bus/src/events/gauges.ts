import { sql, type Database, type Metrics, type Reading } from '#platform';
import type { Outbox } from './outbox.js';

/** Every replica of a service reports the same readings, so take their maximum and not their sum. */
export function reportOutbox(metrics: Metrics, database: Database, { table }: Outbox): void {
  const attributes = { service: database.schema };
  const reading = (query: Parameters<Database['count']>[0]) => async (): Promise<Reading[]> => [
    { value: await database.count(query), attributes },
  ];
  metrics.gauge(
    'vouch.unfinished.age',
    {
      description: "The age of the oldest event in a service's outbox that is still to be handled.",
      unit: 's',
    },
    reading(sql`
      select coalesce(extract(epoch from now() - min(created_at)), 0)::float8 as count
      from ${table} where waiting_for <> '{}'`),
  );
  metrics.gauge(
    'vouch.dead_letters',
    { description: "Events in a service's outbox that a handler gave up on, and that can be replayed." },
    reading(sql`select count(*) from ${table} where failed_in <> '{}' and event is not null`),
  );
}
