import type { MemoryChange, MemoryRow, Named, Provenance } from '#contracts';
import { raw, sql } from '#platform';
import type { Caller } from '#policy';
import { termsOf } from '#text';
import type { Change } from '../ledger.js';

const VERSIONED = [
  'version',
  'content',
  'content_hash',
  'summary',
  'type',
  'tags',
  'sensitivity',
  'flags',
  'injection_cleared',
  'tier',
  'confidence',
  'quick',
  'is_current',
  'completed_at',
  'author',
  'author_role',
  'provenance',
  'occurred_at',
  'updated_at',
] as const;
const FIXED = ['id', 'workspace_id', 'scope_id', 'subject', 'subject_key', 'created_at'] as const;

export type Versioned = Pick<MemoryRow, (typeof VERSIONED)[number]>;
export type MemoryState = Versioned & Pick<MemoryRow, (typeof FIXED)[number] | 'scope'>;

/** The key and the session that a change came from, whoever approved it, and whether it was taken back. */
export interface Origin {
  origin_key_id: string | null;
  origin_session_id: string | null;
  retracted: boolean;
}

export const NO_ORIGIN: Origin = { origin_key_id: null, origin_session_id: null, retracted: false };

export const originOf = ({
  assistant,
  session_id,
}: Pick<Provenance, 'assistant' | 'session_id'>): Origin => ({
  origin_key_id: assistant?.id ?? null,
  origin_session_id: session_id,
  retracted: false,
});

/** A row of `memory_versions`. */
export type VersionRow = Versioned & Origin & { memory_id: string; change: MemoryChange; changed_by: Named };

export interface Revision {
  before?: MemoryState;
  after: MemoryState;
  kind: MemoryChange;
  by: Named;
  origin: Origin;
}

export const named = ({ id, name }: Named): Named => ({ id, name });

export const revise = (
  change: Change,
  caller: Caller,
  before: MemoryState,
  kind: MemoryChange,
  patch: Partial<Versioned>,
  origin = originOf({ assistant: caller.key, session_id: null }),
): Revision => ({
  before,
  after: { ...before, ...patch, version: before.version + 1, updated_at: change.at },
  kind,
  by: named(caller.key ?? caller.person),
  origin,
});

/** What every event about a memory says of it. */
export const aboutMemory = ({ id, scope, version }: Pick<MemoryRow, 'id' | 'scope' | 'version'>) => ({
  memory_id: id,
  scope,
  version,
});

const columns = (names: readonly string[]) => raw(names.join(', '));
const searchedText = ({ content, tags }: MemoryState) => [content, ...tags].join('\n');
const postingsKey = (state?: MemoryState) =>
  state?.is_current ? `${state.sensitivity} ${searchedText(state)}` : '';
const claimKey = (state: MemoryState) => (state.is_current && !state.completed_at ? state.content_hash : '');

type Saved = Revision & { terms: string[] };

async function upsertMemories({ tx }: Change, saved: Saved[]): Promise<Map<string, number>> {
  const all = columns([...FIXED, ...VERSIONED, 'term_count']);
  const updates = columns(
    [...VERSIONED, 'term_count', 'last_used_at'].map((name) => `${name} = excluded.${name}`),
  );
  const states = saved.map(({ after, terms }) => ({ ...after, term_count: terms.length }));
  const rows = await tx.rows<{ id: string; seq: number }>(sql`
    insert into governance.memories (${all})
    select ${all} from jsonb_populate_recordset(null::governance.memories, ${JSON.stringify(states)}::jsonb)
    on conflict (id) do update set ${updates}
    returning id, seq`);
  return new Map(rows.map(({ id, seq }) => [id, seq]));
}

async function insertVersions({ tx }: Change, revisions: Revision[]): Promise<void> {
  const all = columns(['memory_id', 'change', 'changed_by', ...Object.keys(NO_ORIGIN), ...VERSIONED]);
  const rows = revisions.map(({ after, kind, by, origin }) => ({
    ...after,
    ...origin,
    memory_id: after.id,
    change: kind,
    changed_by: by,
  }));
  await tx.run(sql`
    insert into governance.memory_versions (${all})
    select ${all} from jsonb_populate_recordset(null::governance.memory_versions, ${JSON.stringify(rows)}::jsonb)`);
}

/** Written in the same transaction, so that a memory is found by its words the moment it commits. */
async function rewritePostings({ tx }: Change, saved: Saved[], seqs: Map<string, number>): Promise<void> {
  const changed = saved.filter(({ before, after }) => postingsKey(before) !== postingsKey(after));
  const stale = changed.filter(({ before }) => before).map(({ after }) => seqs.get(after.id));
  if (stale.length > 0)
    await tx.run(sql`delete from governance.terms where memory_seq = any(${stale}::bigint[])`);
  const fresh = changed
    .filter(({ after }) => after.is_current)
    .map(({ after: { id, scope_id, sensitivity, subject_key }, terms }) => ({
      seq: seqs.get(id),
      scope_id,
      sensitivity,
      subject_key,
      terms,
    }));
  if (fresh.length === 0) return;
  await tx.run(sql`
    insert into governance.terms (scope_id, term, memory_seq, frequency, term_count, sensitivity, subject_key)
    select scope_id, term, seq, frequency, cardinality(terms), sensitivity, subject_key
    from jsonb_to_recordset(${JSON.stringify(fresh)}::jsonb)
        as memory(seq bigint, scope_id uuid, sensitivity text, subject_key text, terms text[]),
      lateral (select term, count(*) as frequency from unnest(terms) term group by term) counted`);
}

/** A conflict lapses when a side is reworded, hidden or completed. New wording is checked afresh once indexed. */
async function lapseConflicts({ tx }: Change, saved: Saved[]): Promise<void> {
  const ids = saved
    .filter(({ before, after }) => before && claimKey(before) !== claimKey(after))
    .map(({ after }) => after.id);
  if (ids.length === 0) return;
  await tx.run(sql`
    update governance.conflicts set status = 'resolved'
    where status = 'open' and (leading_id = any(${ids}::uuid[]) or trailing_id = any(${ids}::uuid[]))`);
}

/** The one way a memory changes. Several revisions of one memory come in order, and each is kept as a version. */
export async function saveRevisions(change: Change, revisions: Revision[]): Promise<void> {
  if (revisions.length === 0) return;
  const latest = new Map<string, Revision>();
  for (const revision of revisions) {
    const { before } = latest.get(revision.after.id) ?? revision;
    latest.set(revision.after.id, { ...revision, before });
  }
  const saved = [...latest.values()].map((revision) => ({
    ...revision,
    terms: termsOf(searchedText(revision.after)),
  }));
  const seqs = await upsertMemories(change, saved);
  await insertVersions(change, revisions);
  await rewritePostings(change, saved, seqs);
  await lapseConflicts(change, saved);
}
