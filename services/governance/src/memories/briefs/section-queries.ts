import type { Sensitivity } from '#contracts';
import { sql, type Sql } from '#platform';
import type { Section } from './outlines.js';

/** The memories that one brief may hold. */
export interface Coverage {
  scopeId: string;
  subjectKeys: string[];
  sensitivities: readonly Sensitivity[];
  now: Date;
}

type Wanted = Pick<Section, 'types' | 'most'>;

const holds = ({ scopeId, now }: Coverage) =>
  sql`scope_id = ${scopeId} and is_current and (expires_at is null or expires_at > ${now})`;

/**
 * The ids of a section's memories, in order. Overdue commitments come first, the longest overdue on top, and done
 * ones last, so that none is crowded out. Only the start of each range of an index is read.
 */
export function latestIn({ types, most }: Wanted, covered: Coverage): Sql {
  const columns = sql`id, seq, type, completed_at, due_at, occurred_at`;
  const isOverdue = sql`type = 'commitment' and completed_at is null and due_at < ${covered.now}`;
  const inShelf = sql`select ${columns} from governance.memories
    where ${holds(covered)} and subject_key = shelf.subject_key and sensitivity = shelf.sensitivity`;
  return sql`
    with shelf as (
      select * from unnest(${covered.subjectKeys}::text[]) subject_key, unnest(${covered.sensitivities}::text[]) sensitivity
    )
    select id from (
      select latest.* from shelf, unnest(${types}::text[]) wanted, unnest('{f,t}'::boolean[]) is_done, lateral (
        ${inShelf} and type = wanted and (completed_at is not null) = is_done
        order by occurred_at desc, seq desc limit ${most}) latest
      union
      select overdue.* from shelf, lateral (
        ${inShelf} and ${isOverdue} and ${types.includes('commitment')}
        order by due_at, occurred_at desc, seq desc limit ${most}) overdue
    ) candidate
    order by completed_at is not null, case when ${isOverdue} then due_at end nulls last, occurred_at desc, seq desc
    limit ${most}`;
}

/** How many memories the section would hold without its limit. */
export function countIn({ types }: Wanted, covered: Coverage): Sql {
  const inSection = sql`scope_id = ${covered.scopeId} and type = any(${types}) and sensitivity = any(${covered.sensitivities})`;
  const current = sql`select count(*) from governance.memories where ${inSection} and is_current`;
  const subjects = covered.subjectKeys.filter((key) => key !== '');
  return sql`
    select (select coalesce(sum(count), 0)::bigint from governance.memory_tallies where ${inSection})
      + (${current} and subject_key = '' and expires_at > ${covered.now})
      + (${current} and ${subjects.length > 0} and subject_key = any(${subjects}) and ${holds(covered)}) as count`;
}
