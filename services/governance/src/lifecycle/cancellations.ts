// Erasure and retraction leave a dated mark, so that work that was already queued cannot undo them.
import { v7 as uuid } from 'uuid';
import type { CancellationRow, SourceRow } from '#contracts';
import { sql, type Queries } from '#platform';
import type { Change } from '../ledger.js';

/** `text` cancels one wording, by its keyed hash, and not a whole source. */
export async function cancel(
  change: Change,
  kind: CancellationRow['kind'] | 'text',
  value: string,
): Promise<string> {
  const id = uuid();
  await change.tx.run(sql`
    insert into governance.cancellations (id, workspace_id, kind, value) values (${id}, ${change.workspace.id}, ${kind}, ${value})`);
  return id;
}

const since = (source: SourceRow) =>
  sql`governance.cancellations where workspace_id = ${source.workspace_id} and at >= ${source.accepted_at}`;

export async function isCancelled(queries: Queries, source: SourceRow): Promise<boolean> {
  const marks = await queries.count(sql`
    select count(*) from ${since(source)}
    and (kind, value) in (('subject', ${source.subject_key}), ('key', ${source.key_id}), ('session', ${source.session_id}))`);
  return marks > 0;
}

/** Those of the wordings that were erased after the source was accepted. */
export async function erasedSince(
  queries: Queries,
  source: SourceRow,
  contentHashes: string[],
): Promise<Set<string>> {
  const rows = await queries.rows<{ value: string }>(
    sql`select value from ${since(source)} and kind = 'text' and value = any(${contentHashes})`,
  );
  return new Set(rows.map(({ value }) => value));
}
