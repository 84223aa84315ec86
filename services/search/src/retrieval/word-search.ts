import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Database, sql } from '#platform';
import { MEMORY_VIEW, UNEXPIRED, withinReach } from '#recall';
import { B, K1, type WordStatistics } from '../ranking/bm25.js';
import {
  BY_SUBJECT_AND_TIME,
  forEachSubject,
  memoryWhere,
  passes,
  postingsOf,
  statementName,
  type Filter,
} from './filter.js';

/**
 * The rarest terms nominate, until their postings pass this number or this multiple of the rarest's.
 * The commoner ones only add to the scores of nominees.
 */
const POSTINGS_BUDGET = { least: 1000, multiple: 4 };

/** A large count hardly changes in a minute, and is slow to take. */
const CACHED = { fromCount: 500, forMs: 60_000, mostShares: 1000 };

/** The memories within a reach that have one subject, or none. Those with none are counted once for all subjects. */
interface Share {
  memories: number;
  /** Of all of them together, in terms. */
  length: number;
  commonTerms: Map<string, number>;
}

interface Answer {
  shares: [subjectKey: string, memories: number, length: number, counts: Record<string, number> | null][];
  seqs: number[];
}

export interface WordHits {
  /** The best first. */
  seqs: number[];
  statistics: WordStatistics;
}

/** BM25 over the postings that commit with each memory. */
@Injectable()
export class WordSearch {
  private readonly shares = new LRUCache<string, Share>({ max: CACHED.mostShares, ttl: CACHED.forMs });

  constructor(private readonly database: Database) {}

  async find(terms: string[], filter: Filter, limit: number): Promise<WordHits> {
    const keyOf = (subjectKey: string) => [filter.scopeIds, filter.sensitivities, subjectKey].join(' ');
    const known = new Map(filter.subjectKeys.map((key) => [key, this.shares.get(keyOf(key))]));
    const { shares = [], seqs = [] } = (await this.ask(terms, filter, limit, known)) ?? {};

    const all = { memories: 0, length: 0 };
    const memoriesWith = new Map<string, number>();
    for (const [subjectKey, memories, length, counts] of shares) {
      const share = known.get(subjectKey) ?? { memories, length, commonTerms: new Map<string, number>() };
      if (!known.get(subjectKey) && memories >= CACHED.fromCount) this.shares.set(keyOf(subjectKey), share);
      all.memories += memories;
      all.length += length;
      for (const [term, count] of Object.entries(counts ?? {})) {
        memoriesWith.set(term, (memoriesWith.get(term) ?? 0) + count);
        if (count >= CACHED.fromCount) share.commonTerms.set(term, count);
      }
    }
    const averageLength = Math.max(1, all.length / Math.max(1, all.memories));
    return { seqs, statistics: { memories: all.memories, averageLength, memoriesWith } };
  }

  /** Counts what is not known, and nominates, in one statement. */
  private async ask(terms: string[], filter: Filter, limit: number, known: Map<string, Share | undefined>) {
    const given = [...known].map(([subject_key, share]) => ({
      subject_key,
      memories: share?.memories,
      length: share?.length,
      counts: Object.fromEntries(terms.map((term) => [term, share?.commonTerms.get(term)])),
    }));
    const postings = forEachSubject(filter, sql`memory_seq, frequency, term_count`, (key) =>
      postingsOf(filter, key),
    );
    const [answer] = await this.database.prepared<Answer>(
      statementName('find-by-words', filter),
      sql`
        with share as materialized (
          select subject_key, counts, coalesce(given.memories, measured.memories) as memories,
            coalesce(given.length, measured.length, 0) as length
          from jsonb_to_recordset(${JSON.stringify(given)}::jsonb)
              as given (subject_key text, memories int, length bigint, counts jsonb),
            lateral (
              select count(*)::int as memories, sum(term_count) as length from ${MEMORY_VIEW} memory
              where given.memories is null and memory.subject_key = given.subject_key and ${BY_SUBJECT_AND_TIME}
                and memory.is_current and ${UNEXPIRED} and ${withinReach(filter)}
            ) measured
        ), counted as materialized (
          select subject_key, term, coalesce(
            (counts ->> term)::int,
            (select count(*)::int ${postingsOf(filter, sql`share.subject_key`)})) as memories
          from share, unnest(${terms}::text[]) asked (term)
        ), by_rarity as (
          select term, sum(memories) over rarest_first as postings, min(memories) over rarest_first as fewest,
            ln((greatest((select sum(memories) from share)::float8, memories) + 1) / (memories + 0.5::float8)) as rarity
          from (select term, sum(memories)::int as memories from counted group by term) in_all
          where memories > 0 window rarest_first as (order by memories, term)
        ), scored as (
          select memory_seq, sum(rarity * frequency / (frequency + ${K1 * (1 - B)}::float8 + term_count *
            (select ${K1 * B}::float8 / greatest(1, sum(length)::float8 / greatest(1, sum(memories))) from share)
          )) as score
          from by_rarity asked, lateral (${postings}) posting
          where postings <= greatest(${POSTINGS_BUDGET.least}::int, ${POSTINGS_BUDGET.multiple}::int * fewest)
          group by memory_seq order by score desc, memory_seq desc
        )
        select to_json(array(
            select json_build_array(subject_key, memories, length,
              (select json_object_agg(term, memories) from counted where counted.subject_key = share.subject_key))
            from share
          )) as shares,
          to_json(array(
            select memory.seq from scored, ${memoryWhere(sql`seq = scored.memory_seq`)}
            where ${passes(filter)} order by score desc, memory_seq desc limit ${limit}
          )) as seqs`,
    );
    return answer;
  }
}
