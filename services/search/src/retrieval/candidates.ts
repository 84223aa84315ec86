import type { Tier } from '#contracts';
import { sql, type Database } from '#platform';
import type { Query } from '../ranking/query.js';
import { NEIGHBOURS_EACH_WAY, type Candidate } from '../ranking/rank.js';
import { memoryWhere, passes, type Filter } from './filter.js';

const READ_FOR_NAME = 42;
const READ_FOR_TIME_WORDING = 500;

/** A turn of a conversation is a quick note in a session that opens with a name: "Dana: ...". */
const mayBeTurn = sql`(memory.quick and memory.session_id is not null
  and strpos(left(memory.content, ${READ_FOR_NAME}), ': ') > 1)`;
const SPEAKER = /^[^ :]+(?: [^ :]+){0,2}(?=: )/;

type CandidateRow = [
  id: string,
  seq: number,
  previousSeq: number | null,
  mayBeTurn: boolean,
  opening: string,
  tier: Tier,
  occurredAt: number,
  length: number,
  frequencies: Record<string, number> | null,
];

export interface Nominees {
  ids: string[];
  seqs: number[];
}

function toCandidate(row: CandidateRow): Candidate {
  const [id, seq, previousSeq, inSession, opening, tier, occurredAt, length, counts] = row;
  const speaker = (inSession && SPEAKER.exec(opening)?.[0]) || null;
  const frequencies = new Map(Object.entries(counts ?? {}));
  return {
    id,
    seq,
    previousSeq,
    speaker,
    opening,
    tier,
    occurredAt,
    length,
    frequencies,
    similarity: undefined,
  };
}

/** The nominees that the record confirms, and the turns round them, with what the ranking needs to know. */
export async function readCandidates(
  database: Database,
  { ids, seqs }: Nominees,
  query: Query,
  filter: Filter,
): Promise<Candidate[]> {
  // Whatever the filter excludes neither lends nor borrows. `is true` keeps a condition from choosing the index.
  const turnsOfSession = sql`
    select seq from governance.published_memories memory
    where memory.scope_id = nominee.scope_id and memory.session_id = nominee.session_id and nominee.is_turn
      and (${passes(filter)}) is true and ${mayBeTurn}`;
  const [found] = await database.prepared<{ candidates: CandidateRow[] | null }>(
    'read-candidates',
    sql`
      with nominated as (
        select memory.seq from unnest(${ids}::uuid[]) hit (id), ${memoryWhere(sql`id = hit.id`)}
        union select unnest(${seqs}::bigint[])
      ), nominee as materialized (
        select memory.seq, scope_id, session_id, ${mayBeTurn} as is_turn
        from nominated, ${memoryWhere(sql`seq = nominated.seq`)} where ${passes(filter)}
      ), stretch as (
        select around.seq, lag(around.seq) over (partition by nominee.seq order by around.seq) as previous
        from nominee, lateral (
          (${turnsOfSession} and seq < nominee.seq order by seq desc limit ${NEIGHBOURS_EACH_WAY})
          union all select nominee.seq union all
          (${turnsOfSession} and seq > nominee.seq order by seq limit ${NEIGHBOURS_EACH_WAY})
        ) around
      )
      select json_agg(json_build_array(
        memory.id, memory.seq, previous, ${mayBeTurn},
        left(content, ${query.asksWhen ? READ_FOR_TIME_WORDING : READ_FOR_NAME}),
        tier, 1000 * date_part('epoch', occurred_at), term_count,
        (select json_object_agg(term, frequency) from governance.published_terms
         where memory_seq = memory.seq and (term = any(${query.terms}::text[])) is true)
      )) as candidates
      from (select seq, max(previous) as previous from stretch group by seq) pool,
        ${memoryWhere(sql`seq = pool.seq`)}`,
  );
  return (found?.candidates ?? []).map(toCandidate);
}
