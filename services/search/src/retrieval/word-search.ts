import { Injectable } from '@nestjs/common';
import { Database, sql } from '#platform';
import { recallable } from '#recall';
import { B, K1, type WordStatistics } from '../ranking/bm25.js';
import { memoryWhere, passes, type Filter } from './filter.js';

/** The rarest terms nominate, until their postings pass this number. The commoner ones only add to scores. */
const POSTINGS_BUDGET = 3000;
const ALWAYS_NOMINATING = 2;

/** The size of a large collection hardly changes in a minute, and counting it is slow. */
const CACHED = { fromMemories: 500, forMs: 60_000, mostEntries: 1000 };

type Size = Pick<WordStatistics, 'memories' | 'averageLength'>;

export interface WordHits {
  /** The best first. */
  seqs: number[];
  statistics: WordStatistics;
}

/** BM25 over the postings that commit with each memory. */
@Injectable()
export class WordSearch {
  private readonly sizes = new Map<string, { size: Size; expires: number }>();

  constructor(private readonly database: Database) {}

  async find(terms: string[], filter: Filter, limit: number): Promise<WordHits> {
    const size = await this.sizeOf(filter);
    const postingsOfTerm = sql`
      from governance.published_terms posting
      where posting.scope_id = any(${filter.scopeIds}::uuid[]) and posting.term = asked.term
        and posting.sensitivity = any(${filter.sensitivities}::text[])
        and posting.subject_key = any(${filter.subjectKeys}::text[])`;
    const [found] = await this.database.prepared<{ counts: [string, number][] | null; seqs: number[] }>(
      'find-by-words',
      sql`
        with counted as materialized (
          select term, (select count(*) ${postingsOfTerm}) as memories from unnest(${terms}::text[]) asked (term)
        ), by_rarity as (
          select *, sum(memories) over rarest as postings, row_number() over rarest as place,
            ln((greatest(${size.memories}::float8, memories) + 1) / (memories + 0.5::float8)) as rarity
          from counted where memories > 0 window rarest as (order by memories, term)
        ), scored as (
          select memory_seq, sum(rarity * frequency /
            (frequency + ${K1 * (1 - B)}::float8 + ${(K1 * B) / size.averageLength}::float8 * term_count)) as score
          from by_rarity asked, lateral (select memory_seq, frequency, term_count ${postingsOfTerm} offset 0) posting
          where postings <= ${POSTINGS_BUDGET}::int or place <= ${ALWAYS_NOMINATING}::int
          group by memory_seq order by score desc, memory_seq desc
        )
        select (select json_agg(json_build_array(term, memories)) from counted) as counts,
          to_json(array(
            select memory.seq from scored, ${memoryWhere(sql`seq = scored.memory_seq`)}
            where ${passes(filter)} order by score desc, memory_seq desc limit ${limit}
          )) as seqs`,
    );
    return { seqs: found?.seqs ?? [], statistics: { ...size, memoriesWith: new Map(found?.counts) } };
  }

  private async sizeOf(filter: Filter): Promise<Size> {
    const key = [filter.scopeIds, filter.sensitivities, filter.subjectKeys].join(' ');
    const cached = this.sizes.get(key);
    if (cached && cached.expires > Date.now()) return cached.size;

    const [size = { memories: 0, averageLength: 1 }] = await this.database.prepared<Size>(
      'measure-collection',
      sql`select count(*) as memories, greatest(avg(term_count), 1)::float8 as "averageLength"
          from governance.published_memories memory where ${recallable(filter, filter.subjectKeys)}`,
    );
    if (this.sizes.size >= CACHED.mostEntries) this.sizes.clear();
    if (size.memories >= CACHED.fromMemories)
      this.sizes.set(key, { size, expires: Date.now() + CACHED.forMs });
    return size;
  }
}
