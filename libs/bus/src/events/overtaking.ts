// A consumer reads its stream in order. So that one workspace's backlog does not hold up the others, their few
// events are also sent past it. The copies in the stream arrive later as repeats, which every handler must bear anyway.
import type { NatsConnection } from '@nats-io/transport-node';
import type { ServiceName } from '#contracts';
import { sql, type Database, type Sql } from '#platform';
import type { Overdue } from './overdue.js';
import { durableName } from './routing.js';

const MOST_COUNTED = 2500;
/** A workspace overtakes one that has this many times as much waiting. Among equals it would only double the work. */
const TIMES_AS_LONG = 5;
/** An event with fewer before it may be in a handler's hands already. */
const LEAST_BEFORE = 20;
/** The longest events, the receipts of large context blocks, take 20 kB, and a message holds 1 MB. */
const EVENTS_IN_A_MESSAGE = 25;

export const overtakingSubject = (durable: string): string => `vouch.overtaking.${durable}`;

/** Marks the events that should overtake, so that each is sent once, and returns them in order. */
function claim(table: Sql, service: ServiceName, lines: Overdue[]): Sql {
  return sql`
    with waiting as materialized (
      select line.workspace_id, id, published_at
      from jsonb_to_recordset(${JSON.stringify(lines)}::jsonb)
          as line (name text, waiting_for text[], workspace_id uuid, before timestamptz),
        lateral (
          select id, published_at from ${table}
          where name = line.name and waiting_for = line.waiting_for and workspace_id = line.workspace_id
            and published_at < line.before
          order by published_at limit ${MOST_COUNTED}) own
    ), backlog as (
      select workspace_id, count(*) as length, array_agg(published_at order by published_at) as times
      from waiting group by workspace_id
    ), held_up as (
      select backlog.workspace_id from backlog, (select * from backlog order by length desc limit 1) longest
      where backlog.length * ${TIMES_AS_LONG} <= longest.length and backlog.times[1] >= longest.times[${LEAST_BEFORE}::int]
    ), claimed as (
      update ${table} set overtook_in = overtook_in || ${service}::text
      where id = any(array(
        select id from ${table}
        where id = any(array(select id from waiting join held_up using (workspace_id)))
          and ${service} <> all(overtook_in)
        for update skip locked))
      returning seq, event)
    select event from claimed order by seq`;
}

/** Nothing is lost with such a message: the stream and the outbox still have its events. */
export async function sendPastBacklogs(
  database: Database,
  table: Sql,
  nats: NatsConnection,
  overdue: Overdue[],
): Promise<void> {
  const consumers = new Map<string, { service: ServiceName; lines: Overdue[] }>();
  for (const line of overdue) {
    for (const service of line.waiting_for) {
      const durable = durableName(service, line.name);
      consumers.set(durable, { service, lines: [...(consumers.get(durable)?.lines ?? []), line] });
    }
  }
  for (const [durable, { service, lines }] of consumers) {
    if (new Set(lines.map(({ workspace_id }) => workspace_id)).size < 2) continue;
    const events = (await database.rows<{ event: string }>(claim(table, service, lines))).map(
      ({ event }) => event,
    );
    while (events.length > 0) {
      nats.publish(overtakingSubject(durable), `[${events.splice(0, EVENTS_IN_A_MESSAGE).join()}]`);
    }
  }
}
