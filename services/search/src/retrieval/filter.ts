import type { MemoryType } from '#contracts';
import { sql, type KeyedHasher, type Sql } from '#platform';
import { reachOf, recallScopes, recallSubjectKeys, type Caller, type Reach } from '#policy';
import { meets, MEMORY_COLUMNS, MEMORY_VIEW, recallable, withinReach } from '#recall';
import { tagSpellings } from '#text';
import type { Narrowing } from '../ranking/narrowing.js';

/** What one recall may return. Times are in milliseconds, and both ends are included. */
export interface Filter extends Reach {
  workspaceId: string;
  subjectKeys: string[];
  types?: MemoryType[] | undefined;
  tags?: string[] | undefined;
  since?: number | undefined;
  until?: number | undefined;
  /** Leaves out what has been completed. */
  isStillOpen?: boolean;
  /** Bounds on `due_at`. The end is not included. */
  due?: Narrowing['due'];
  /** What held at this time, in place of what is current. */
  asOf?: number | undefined;
  /** A condition that only the record can check, and not the index. */
  where?: string | undefined;
}

interface Wishes {
  scopes?: string[] | undefined;
  subject?: string | undefined;
  types?: MemoryType[] | undefined;
  tags?: string[] | undefined;
  since?: string | undefined;
  until?: string | undefined;
  as_of?: string | undefined;
}

export const filterFor = (caller: Caller, wishes: Wishes, hasher: KeyedHasher): Filter => ({
  ...reachOf(caller, recallScopes(caller, wishes.scopes)),
  workspaceId: caller.workspace.id,
  subjectKeys: recallSubjectKeys(hasher.subjectKey(caller.workspace.id, wishes.subject)),
  types: wishes.types?.length ? wishes.types : undefined,
  tags: wishes.tags?.length ? wishes.tags : undefined,
  since: wishes.since ? Date.parse(wishes.since) : undefined,
  until: wishes.until ? Date.parse(wishes.until) : undefined,
  asOf: wishes.as_of ? Date.parse(wishes.as_of) : undefined,
});

/** Filters that the caller gave win over the query's words. */
export function narrowedBy(filter: Filter, { types, period, isStillOpen, due }: Narrowing): Filter {
  const hasTimes = filter.since !== undefined || filter.until !== undefined;
  return {
    ...filter,
    ...(period && !hasTimes && { since: period.start, until: period.end - 1 }),
    types: filter.types ?? (types.length > 0 ? types : undefined),
    isStillOpen,
    due,
  };
}

/** When a subject is named, leaves out the memories that have none. */
export const ofSubjectAlone = (filter: Filter): Filter =>
  filter.subjectKeys.some(Boolean) ? { ...filter, subjectKeys: filter.subjectKeys.filter(Boolean) } : filter;

/** A hidden memory has no `valid_until`: it was never true. */
const heldAt = (time: Date, filter: Filter): Sql => sql`
  (memory.is_current or memory.valid_until > ${time}) and memory.occurred_at <= ${time}
  and coalesce(memory.expires_at > ${time}, true)
  and ${withinReach(filter)} and memory.subject_key = any(${filter.subjectKeys}::text[])`;

const timeOrNull = (time: number | undefined): Date | null => (time === undefined ? null : new Date(time));

function taggedWith(tags: string[] = []): Sql {
  const { folded, capitals, smalls } = tagSpellings(tags);
  return sql`(${tags.length === 0}::boolean or exists (
    select from unnest(memory.tags) tag where translate(ltrim(tag, '#'), ${capitals}, ${smalls}) = any(${folded}::text[])))`;
}

/** Always true. Only a query that says so can use the index `memories_by_subject_and_time`. */
export const BY_SUBJECT_AND_TIME = sql`memory.seq > 0`;

export const occurredWithin = ({ since, until }: Filter): Sql => sql`
  memory.occurred_at >= coalesce(${timeOrNull(since)}::timestamptz, '-infinity')
  and memory.occurred_at < coalesce(${until === undefined ? null : new Date(until + 1)}::timestamptz, 'infinity')`;

/** The text of `passes` varies only with whether there is an `asOf`, and so must the name of a prepared statement. */
export const statementName = (name: string, { asOf }: Filter): string =>
  asOf === undefined ? name : `${name}-as-of`;

/** The filter as a condition on a relation named `memory`. */
export const passes = (filter: Filter): Sql => sql`
  ${filter.asOf === undefined ? recallable(filter, filter.subjectKeys) : heldAt(new Date(filter.asOf), filter)}
  and coalesce(memory.type = any(${filter.types ?? null}::text[]), true)
  and ${taggedWith(filter.tags)}
  and ${meets(filter.where)}
  and (memory.completed_at is null or not ${filter.isStillOpen ?? false}::boolean)
  and (${timeOrNull(filter.due?.end)}::timestamptz is null
    or memory.due_at <@ tstzrange(${timeOrNull(filter.due?.start)}::timestamptz, ${timeOrNull(filter.due?.end)}::timestamptz))
  and ${occurredWithin(filter)}`;

/**
 * A relation named `memory`, looked up by a unique column. `offset 0` keeps the planner from using the
 * filter's indexes instead, which it prefers while its statistics lag behind an import.
 */
export const memoryWhere = (lookup: Sql): Sql =>
  sql`lateral (select ${MEMORY_COLUMNS} from ${MEMORY_VIEW} memory where ${lookup} offset 0) memory`;

/**
 * Selects `columns` with `source`, for each of the filter's subjects. Given them as a list, the planner may read what a
 * scope holds of all its subjects, and only then leave the others out.
 */
export const forEachSubject = (
  { subjectKeys }: Filter,
  columns: Sql,
  source: (subjectKey: Sql) => Sql,
): Sql => sql`
  select ${columns} from unnest(${subjectKeys}::text[]) one_subject (key),
    lateral (select ${columns} ${source(sql`one_subject.key`)} offset 0) found`;

/** One subject's postings, within the filter's reach, of the term in a relation named `asked`. */
export const postingsOf = (filter: Filter, subjectKey: Sql): Sql => sql`
  from governance.published_terms posting
  where posting.scope_id = any(${filter.scopeIds}::uuid[]) and posting.term = asked.term
    and posting.sensitivity = any(${filter.sensitivities}::text[])
    and posting.subject_key = ${subjectKey}`;
