import { type Queries, type Sql, sql } from '#platform';

export const CANCELLED = 'Cancelled: the owner retracted its key or session, or erased its subject.';

/**
 * Ends the unfinished sources that match `which` for good. Their text goes, and so do their hashes,
 * so that the same text counts as new when it is sent again.
 */
export async function closeSources(queries: Queries, which: Sql, reason: Sql): Promise<void> {
  await queries.run(sql`
    with closed as (
      update ingest.sources set closed_reason = ${reason}, title = null, filename = null, warnings = '{}', metadata = null
      where status <> 'done' and closed_reason is null and ${which}
      returning id
    ), hashes as (
      delete from ingest.chunk_hashes where source_id in (select id from closed)
    )
    delete from ingest.chunks where source_id in (select id from closed)`);
}
