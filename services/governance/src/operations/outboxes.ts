import { SERVICE_NAMES } from '#contracts';
import { join, raw, sql, type Database, type Sql } from '#platform';

/** Every service's outbox as one relation, so that an event passing between two is seen in one snapshot. */
export async function allOutboxes(database: Database): Promise<Sql> {
  const present = await database.rows<{ service: string }>(sql`
    select service from unnest(${SERVICE_NAMES}::text[]) service where to_regclass(service || '.published_outbox') is not null`);
  const selects = present.map(
    ({ service }) => sql`
      select id, workspace_id, workspace_slug, name, target_id, waiting_for, failed_in, failure, replayable, created_at,
        ${service}::text as origin
      from ${raw(service)}.published_outbox`,
  );
  return sql`(${join(selects, ' union all ')})`;
}
