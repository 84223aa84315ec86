import type { Tier } from '#contracts';
import { sql, type Database } from '#platform';
import { NEIGHBOURS_EACH_WAY, type Candidate } from '../ranking/rank.js';
import { memoryWhere, passes, type Filter } from './filter.js';

const OPENING_LENGTH = 500;

/** A turn of a conversation is a quick note in a session that opens with a name: "Dana: ...". */
const speaker = sql`case when memory.quick and memory.session_id is not null
  then substring(left(memory.content, 42) from '^([^ :]+(?: [^ :]+){0,2}): ') end`;

type CandidateRow = [
  id: string,
  seq: number,
  previousSeq: number | null,
  speaker: string | null,
  opening: string,
  tier: Tier,
  occurredAt: number,
  length: number,
  frequencies: [string, number][] | null,
];

export interface Nominees {
  ids: string[];
  seqs: number[];
}

/** The nominees that the record confirms, and the turns round them, with what the ranking needs to know. */
export async function readCandidates(
  database: Database,
  { ids, seqs }: Nominees,
  terms: string[],
  filter: Filter,
): Promise<Omit<Candidate, 'similarity'>[]> {
  // Whatever the filter excludes neither lends nor borrows.
  const turnsOfSession = sql`
    select seq from governance.published_memories memory
    where memory.scope_id = nominee.scope_id and memory.session_id = nominee.session_id and nominee.is_turn
      and (${passes(filter)}) is true and ${speaker} is not null`;
  const rows = await database.prepared<{ candidate: CandidateRow }>(
    'read-candidates',
    sql`
      with nominated as (
        select memory.seq from unnest(${ids}::uuid[]) hit (id), ${memoryWhere(sql`id = hit.id`)}
        union select unnest(${seqs}::bigint[])
      ), nominee as materialized (
        select memory.seq, scope_id, session_id, ${speaker} is not null as is_turn
        from nominated, ${memoryWhere(sql`seq = nominated.seq`)} where ${passes(filter)}
      ), stretch as (
        select around.seq, lag(around.seq) over (partition by nominee.seq order by around.seq) as previous
        from nominee, lateral (
          (${turnsOfSession} and seq < nominee.seq order by seq desc limit ${NEIGHBOURS_EACH_WAY})
          union all select nominee.seq union all
          (${turnsOfSession} and seq > nominee.seq order by seq limit ${NEIGHBOURS_EACH_WAY})
        ) around
      )
      select json_build_array(
        memory.id, memory.seq, previous, ${speaker}, left(content, ${OPENING_LENGTH}), tier,
        1000 * date_part('epoch', occurred_at), term_count,
        (select json_agg(json_build_array(term, frequency)) from governance.published_terms
         where memory_seq = memory.seq and (term = any(${terms}::text[])) is true)
      ) as candidate
      from (select seq, max(previous) as previous from stretch group by seq) pool, ${memoryWhere(sql`seq = pool.seq`)}`,
  );
  return rows.map(
    ({ candidate: [id, seq, previousSeq, speaker, opening, tier, occurredAt, length, frequencies] }) => ({
      id,
      seq,
      previousSeq,
      speaker,
      opening,
      tier,
      occurredAt,
      length,
      frequencies: new Map(frequencies),
    }),
  );
}
