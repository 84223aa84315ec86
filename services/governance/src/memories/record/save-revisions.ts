import { Any } from 'typeorm';
import { pick, VERSIONED_FIELDS } from '#contracts';
import { giveWay, raw, sql, Transaction } from '#platform';
import { termsOf } from '#text';
import { ConflictEntity, MemoryEntity, VersionEntity } from '../../entities/index.js';
import { insertAll, insertion, WorkspaceTransaction, type Reader } from '../../shared/index.js';
import { isOpen } from './find-memories.js';
import type { MemoryState, Revision } from './revisions.js';

type Saved = Revision & { terms: string[] };

const REWRITTEN = raw(
  [...VERSIONED_FIELDS, 'scope_id', 'term_count', 'last_used_at']
    .map((name) => `${name} = excluded.${name}`)
    .join(),
);

const searchedText = ({ content, tags }: MemoryState) => [content, ...tags].join('\n');
const postingsKey = (state?: MemoryState) =>
  state?.is_current ? `${state.scope_id} ${state.sensitivity} ${searchedText(state)}` : '';
const claimKey = (state: MemoryState) => (isOpen(state) ? `${state.scope_id} ${state.content_hash}` : '');

/** Returns each memory's `seq` by its id. */
async function upsertMemories(tx: Transaction, saved: Saved[]): Promise<Map<string, number>> {
  const rows = saved.map(({ after, terms }) => ({ ...after, term_count: terms.length }));
  const stored = await tx.rows<Pick<MemoryEntity, 'id' | 'seq'>>(
    sql`${insertion(tx, MemoryEntity, rows)} on conflict (id) do update set ${REWRITTEN} returning id, seq`,
  );
  return new Map(stored.map(({ id, seq }) => [id, seq]));
}

export const versionOf = ({ after, kind, by, origin }: Revision): VersionEntity => ({
  ...pick(after, VERSIONED_FIELDS),
  ...origin,
  memory_id: after.id,
  change: kind,
  changed_by: by,
});

/** Written in the same transaction, so that a memory is found by its words the moment it commits. */
async function rewritePostings(tx: Transaction, saved: Saved[], seqs: Map<string, number>): Promise<void> {
  const changed = saved.filter(({ before, after }) => postingsKey(before) !== postingsKey(after));
  const stale = changed.filter(({ before }) => before).map(({ after }) => seqs.get(after.id));
  if (stale.length > 0)
    await tx.run(sql`delete from governance.terms where memory_seq = any(${stale}::bigint[])`);
  const fresh = changed.flatMap(({ after: { id, is_current, scope_id, sensitivity, subject_key }, terms }) =>
    is_current ? { seq: seqs.get(id), scope_id, sensitivity, subject_key, terms } : [],
  );
  if (fresh.length === 0) return;
  await tx.run(sql`
    insert into governance.terms (scope_id, term, memory_seq, frequency, term_count, sensitivity, subject_key)
    select scope_id, term, seq, frequency, cardinality(terms), sensitivity, subject_key
    from jsonb_to_recordset(${JSON.stringify(fresh)}::jsonb)
        as memory(seq bigint, scope_id uuid, sensitivity text, subject_key text, terms text[]),
      lateral (select term, count(*) as frequency from unnest(terms) term group by term) counted`);
}

/** A conflict lapses when a side is reworded, moved, hidden or completed. New wording is checked afresh once indexed. */
async function lapseConflicts({ manager }: Reader, saved: Saved[]): Promise<void> {
  const changed = saved.filter(({ before, after }) => before && claimKey(before) !== claimKey(after));
  if (changed.length === 0) return;
  const ids = Any(changed.map(({ after }) => after.id));
  const open = [{ leading_id: ids }, { trailing_id: ids }].map((side) => ({ ...side, status: 'open' }));
  await manager.update(ConflictEntity, open, { status: 'resolved' });
}

/** The one way a memory changes. Several revisions of one memory come in order, and each is kept as a version. */
export async function saveRevisions(tx: WorkspaceTransaction, revisions: Revision[]): Promise<void> {
  if (revisions.length === 0) return;
  const latest = new Map<string, Revision>();
  for (const revision of revisions) {
    const { before } = latest.get(revision.after.id) ?? revision;
    latest.set(revision.after.id, { ...revision, before });
  }
  const saved = [...latest.values()].map((one) => ({ ...one, terms: termsOf(searchedText(one.after)) }));
  const seqs = await upsertMemories(tx.raw, saved);
  await insertAll(tx, VersionEntity, revisions.map(versionOf));
  await giveWay();
  await rewritePostings(tx.raw, saved, seqs);
  await lapseConflicts(tx, saved);
}
