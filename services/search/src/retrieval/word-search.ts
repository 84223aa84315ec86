import { Injectable } from '@nestjs/common';
import { Database, sql } from '#platform';
import { MEMORY_VIEW, recallable } from '#recall';
import { B, K1, type WordStatistics } from '../ranking/bm25.js';
import { memoryWhere, passes, postingsOf, statementName, type Filter } from './filter.js';

/**
 * The rarest terms nominate, until their postings pass this number or this multiple of the rarest's.
 * The commoner ones only add to the scores of nominees.
 */
const POSTINGS_BUDGET = { least: 1000, multiple: 4 };

/** A large count hardly changes in a minute, and is slow to take. */
const CACHED = { fromCount: 500, forMs: 60_000, mostCollections: 1000 };

/** The memories that one set of access rights covers. */
interface Collection extends Pick<WordStatistics, 'memories' | 'averageLength'> {
  commonTerms: Map<string, number>;
  expires: number;
}

export interface WordHits {
  /** The best first. */
  seqs: number[];
  statistics: WordStatistics;
}

/** BM25 over the postings that commit with each memory. */
@Injectable()
export class WordSearch {
  private readonly collections = new Map<string, Collection>();

  constructor(private readonly database: Database) {}

  async find(terms: string[], filter: Filter, limit: number): Promise<WordHits> {
    const { memories, averageLength, commonTerms } = await this.collectionOf(filter);
    const knownCounts = terms.map((term) => commonTerms.get(term) ?? null);
    const [found] = await this.database.prepared<{ counts: [string, number][] | null; seqs: number[] }>(
      statementName('find-by-words', filter),
      sql`
        with counted as materialized (
          select term, coalesce(known, (select count(*)::int ${postingsOf(filter)})) as memories
          from unnest(${terms}::text[], ${knownCounts}::int[]) asked (term, known)
        ), by_rarity as (
          select term, sum(memories) over rarest_first as postings, min(memories) over rarest_first as fewest,
            ln((greatest(${memories}::float8, memories) + 1) / (memories + 0.5::float8)) as rarity
          from counted where memories > 0 window rarest_first as (order by memories, term)
        ), scored as (
          select memory_seq, sum(rarity * frequency /
            (frequency + ${K1 * (1 - B)}::float8 + ${(K1 * B) / averageLength}::float8 * term_count)) as score
          from by_rarity asked,
            lateral (select memory_seq, frequency, term_count ${postingsOf(filter)} offset 0) posting
          where postings <= greatest(${POSTINGS_BUDGET.least}::int, ${POSTINGS_BUDGET.multiple}::int * fewest)
          group by memory_seq order by score desc, memory_seq desc
        )
        select (select json_agg(json_build_array(term, memories)) from counted) as counts,
          to_json(array(
            select memory.seq from scored, ${memoryWhere(sql`seq = scored.memory_seq`)}
            where ${passes(filter)} order by score desc, memory_seq desc limit ${limit}
          )) as seqs`,
    );
    const memoriesWith = new Map(found?.counts);
    for (const [term, count] of memoriesWith) if (count >= CACHED.fromCount) commonTerms.set(term, count);
    return { seqs: found?.seqs ?? [], statistics: { memories, averageLength, memoriesWith } };
  }

  private async collectionOf(filter: Filter): Promise<Collection> {
    const key = [filter.scopeIds, filter.sensitivities, filter.subjectKeys].join(' ');
    const cached = this.collections.get(key);
    if (cached && cached.expires > Date.now()) return cached;

    const [size] = await this.database.prepared<{ memories: number; length: number }>(
      'measure-collection',
      sql`select count(*) as memories, greatest(avg(term_count), 1)::float8 as length
          from ${MEMORY_VIEW} memory where ${recallable(filter, filter.subjectKeys)}`,
    );
    const collection = {
      memories: size?.memories ?? 0,
      averageLength: size?.length ?? 1,
      commonTerms: new Map<string, number>(),
      expires: Date.now() + CACHED.forMs,
    };
    if (this.collections.size >= CACHED.mostCollections) this.collections.clear();
    if (collection.memories >= CACHED.fromCount) this.collections.set(key, collection);
    return collection;
  }
}
