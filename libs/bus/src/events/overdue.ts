import type { ServiceName } from '#contracts';
import { sql, sqlMigration, type Sql } from '#platform';

/** The time that an event has to reach the stream, and a settlement to reach the outbox. */
export const GRACE_MS = 3000;

export const overdueMigration = (schema: string) =>
  sqlMigration(
    'OutboxSweep1766620800002',
    `alter table ${schema}.outbox add overtook_in text[] not null default '{}';
     create index on ${schema}.outbox (name, waiting_for, workspace_id, published_at) where published_at is not null`,
  );

/** A workspace's events of one name that were published before `before`, and that the same services have yet to settle. */
export interface Overdue {
  name: string;
  waiting_for: ServiceName[];
  workspace_id: string;
  before: Date;
}

/** By one step in the index for each kind and workspace, however many rows wait. */
export function overdueIn(table: Sql): Sql {
  const published = sql`select name, waiting_for, workspace_id, published_at from ${table} where published_at is not null`;
  const first = sql`order by name, waiting_for, workspace_id, published_at limit 1`;
  return sql`
    with recursive oldest as (
      (${published} ${first})
      union all
      select next.* from oldest,
        lateral (${published}
          and (name, waiting_for, workspace_id) > (oldest.name, oldest.waiting_for, oldest.workspace_id) ${first}) next)
    select name, waiting_for, workspace_id, before
    from oldest, lateral (select now() - ${GRACE_MS} * interval '1 ms' as before) grace where published_at < before`;
}
