import type { OutboxRow } from '#bus';
import { SERVICE_NAMES, type ServiceName } from '#contracts';
import { Database, join, raw, sql, type Sql } from '#platform';

const COLUMNS = raw(
  'id, workspace_id, workspace_slug, name, target_id, waiting_for, failed_in, failure, replayable, created_at',
);

/** Every service's outbox as one relation, so that an event passing between two is seen in one snapshot. */
export async function allOutboxes(database: Database): Promise<Sql> {
  const present = await database.rows<{ service: string }>(sql`
    select service from unnest(${SERVICE_NAMES}::text[]) service where to_regclass(service || '.published_outbox') is not null`);
  const selects = present.map(
    ({ service }) => sql`select ${COLUMNS}, ${service}::text as origin from ${raw(service)}.published_outbox`,
  );
  return sql`(${join(selects, ' union all ')})`;
}

/** `rest` goes on with further conditions, an order and a limit. */
export const findDeadLetters = async (database: Database, rest: Sql) =>
  database.rows<OutboxRow & { origin: ServiceName }>(
    sql`select ${COLUMNS}, origin from ${await allOutboxes(database)} outbox where failed_in <> '{}' ${rest}`,
  );
