import { withDates, type MemoryRow, type MemoryType, type Tier } from '#contracts';
import { sql, type Database } from '#platform';
import { MEMORY_VIEW } from '#recall';
import type { Query } from '../ranking/query.js';
import { NEIGHBOURS_EACH_WAY, type Nominee } from '../ranking/rank.js';
import { memoryWhere, passes, statementName, type Filter } from './filter.js';

const OPENING_LENGTH = 500;
/** Of more nominees than this, so many lose that a second look-up for the winners costs less than reading them all. */
const MOST_READ_WHOLE = 48;

type NomineeRow = [
  id: string,
  seq: number,
  previousSeq: number | null,
  opening: string,
  type: MemoryType,
  tier: Tier,
  occurredAt: number,
  length: number,
  frequencies: Record<string, number> | null,
  /** With its times as text. */
  whole: MemoryRow | null,
];

/** The index nominates by id, and word search by `seq`. */
export interface Nominations {
  ids: string[];
  seqs: number[];
}

export interface Confirmed {
  nominees: Nominee[];
  /** Undefined for a memory that was not read whole. */
  rowOf: (id: string) => MemoryRow | undefined;
}

function toNominee([
  id,
  seq,
  previousSeq,
  opening,
  type,
  tier,
  occurredAt,
  length,
  counts,
]: NomineeRow): Nominee {
  const frequencies = new Map(Object.entries(counts ?? {}));
  return {
    id,
    seq,
    previousSeq,
    opening,
    type,
    tier,
    occurredAt,
    length,
    frequencies,
    similarity: undefined,
  };
}

/** The nominees that the record confirms, and those beside them in their sessions, as the ranking needs them. */
export async function readNominees(
  database: Database,
  { ids, seqs }: Nominations,
  query: Query,
  filter: Filter,
): Promise<Confirmed> {
  // Whatever the filter excludes neither lends nor borrows. `is true` keeps a condition from choosing the index.
  const ofSameSession = sql`
    select seq from ${MEMORY_VIEW} memory
    where memory.scope_id = nominee.scope_id and memory.session_id = nominee.session_id
      and (${passes(filter)}) is true`;
  const [found] = await database.prepared<{ nominees: NomineeRow[] | null }>(
    statementName('read-nominees', filter),
    sql`
      with nominated as (
        select memory.seq from unnest(${ids}::uuid[]) hit (id), ${memoryWhere(sql`id = hit.id`)}
        union select unnest(${seqs}::bigint[])
      ), nominee as materialized (
        select memory.seq, scope_id, session_id
        from nominated, ${memoryWhere(sql`seq = nominated.seq`)} where ${passes(filter)}
      ), stretch as (
        select around.seq, around.seq = nominee.seq as is_nominee, lag(around.seq) over (partition by nominee.seq order by around.seq) as previous
        from nominee, lateral (
          (${ofSameSession} and seq < nominee.seq order by seq desc limit ${NEIGHBOURS_EACH_WAY})
          union all select nominee.seq union all
          (${ofSameSession} and seq > nominee.seq order by seq limit ${NEIGHBOURS_EACH_WAY})
        ) around
      )
      select json_agg(json_build_array(
        memory.id, memory.seq, previous, left(content, ${OPENING_LENGTH}),
        type, tier, 1000 * date_part('epoch', occurred_at), term_count,
        (select json_object_agg(term, frequency) from governance.published_terms
         where memory_seq = memory.seq and (term = any(${query.terms}::text[])) is true),
        case when is_nominee and ${ids.length + seqs.length <= MOST_READ_WHOLE}::boolean then
          (select to_json(memory) from ${memoryWhere(sql`seq = pool.seq`)}) end
      )) as nominees
      from (select seq, max(previous) as previous, bool_or(is_nominee) as is_nominee from stretch group by seq) pool,
        ${memoryWhere(sql`seq = pool.seq`)}`,
  );
  const rows = found?.nominees ?? [];
  const wholes = new Map(rows.map((row) => [row[0], row[9]]));
  const rowOf = (id: string) => {
    const whole = wholes.get(id);
    return whole ? withDates(whole) : undefined;
  };
  return { nominees: rows.map(toNominee), rowOf };
}
