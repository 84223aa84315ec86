import { Injectable } from '@nestjs/common';
import type { MemoryRow } from '#contracts';
import { Database, sql } from '#platform';
import { MEMORY_COLUMNS, MEMORY_VIEW } from '#recall';
import {
  BY_SUBJECT_AND_TIME,
  forEachSubject,
  memoryWhere,
  occurredWithin,
  passes,
  postingsOf,
  statementName,
  type Filter,
} from './filter.js';

/** A place in the order of time: that of the first memory of a page. */
export interface Position {
  at: string;
  seq: number;
}

/** Reads memories from the record, always under the filter. */
@Injectable()
export class Memories {
  constructor(private readonly database: Database) {}

  /** In the order of `ids`. Those that this recall has just read under the same filter are not read again. */
  async byIds(
    ids: string[],
    filter: Filter,
    justRead?: (id: string) => MemoryRow | undefined,
  ): Promise<MemoryRow[]> {
    const rows = new Map(ids.map((id) => [id, justRead?.(id)]));
    const unread = ids.filter((id) => !rows.get(id));
    if (unread.length > 0) {
      const read = await this.database.prepared<MemoryRow>(
        statementName('read-memories', filter),
        sql`select ${MEMORY_COLUMNS} from unnest(${unread}::uuid[]) wanted (id), ${memoryWhere(sql`id = wanted.id`)}
            where ${passes(filter)}`,
      );
      for (const row of read) rows.set(row.id, row);
    }
    return ids.flatMap((id) => rows.get(id) ?? []);
  }

  /** The memories that have each term, for those terms that at least two and at most `most` memories have. */
  async sharing(terms: string[], filter: Filter, most: number): Promise<(MemoryRow & { term: string })[]> {
    if (terms.length === 0) return [];
    const postings = forEachSubject(filter, sql`memory_seq`, (key) => postingsOf(filter, key));
    return this.database.prepared(
      statementName('read-memories-sharing', filter),
      sql`
        select asked.term, ${MEMORY_COLUMNS}
        from unnest(${terms}::text[]) asked (term),
          lateral (select array(${postings} limit ${most + 1}) as seqs offset 0) having_term,
          unnest(seqs) sharer (memory_seq), ${memoryWhere(sql`seq = sharer.memory_seq`)}
        where cardinality(seqs) between 2 and ${most} and ${passes(filter)}`,
    );
  }

  hot(filter: Filter): Promise<MemoryRow[]> {
    const hot = forEachSubject(
      filter,
      sql`seq`,
      (key) => sql`
        from ${MEMORY_VIEW}
        where tier = 'hot' and scope_id = any(${filter.scopeIds}::uuid[]) and subject_key = ${key}`,
    );
    return this.database.prepared(
      statementName('read-hot-memories', filter),
      sql`
        select ${MEMORY_COLUMNS} from (${hot}) hot, ${memoryWhere(sql`seq = hot.seq`)}
        where ${passes(filter)} order by memory.occurred_at desc, memory.seq desc`,
    );
  }

  /**
   * The newest first. Each subject of each scope is read by itself, so that the index gives the order. The rest of the
   * filter comes after that, or the planner would expect so few rows that any index seemed as good.
   */
  latest(filter: Filter, limit: number, from?: Position): Promise<MemoryRow[]> {
    const newest = forEachSubject(
      filter,
      sql`seq, occurred_at`,
      (key) => sql`
        from (
          select ${MEMORY_COLUMNS} from ${MEMORY_VIEW} memory
          where scope_id = covered.id and subject_key = ${key} and ${occurredWithin(filter)} and ${BY_SUBJECT_AND_TIME}
            and (occurred_at, seq) <= (${from?.at ?? 'infinity'}::timestamptz, ${from?.seq ?? 0}::bigint)
          order by occurred_at desc, seq desc offset 0
        ) memory
        where ${passes(filter)} order by occurred_at desc, seq desc limit ${limit}`,
    );
    return this.database.rows(sql`
      select ${MEMORY_COLUMNS}
      from (
        select newest.seq, newest.occurred_at
        from unnest(${filter.scopeIds}::uuid[]) covered (id), lateral (${newest}) newest
        order by occurred_at desc, seq desc limit ${limit}
      ) page, ${memoryWhere(sql`seq = page.seq`)}
      order by page.occurred_at desc, page.seq desc`);
  }
}
