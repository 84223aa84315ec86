import { Injectable } from '@nestjs/common';
import { cosineOf, type MemoryRow, type VectorRow } from '#contracts';
import { Database, sql } from '#platform';
import { MEMORY_VIEW } from '#recall';
import { termsOf } from '#text';
import { similarityOf } from '../dense/similarity.js';
import { vectorsOf } from '../indexing/stored-vectors.js';
import type { Query } from '../ranking/query.js';
import type { Nominee } from '../ranking/rank.js';
import { forEachSubject, memoryWhere, passes, type Filter } from './filter.js';
import type { QueryVector } from './meaning-search.js';

const MOST_READ = 5000;

type Row = Pick<MemoryRow, 'id' | 'content' | 'tags'> & { vector: VectorRow['vector'] | null } & Pick<
    VectorRow,
    'parts'
  >;
type Comparison = Pick<Nominee, 'similarity' | 'frequencies'>;

export interface PastNominations {
  /** By the memory's id. */
  comparisons: Map<string, Comparison>;
  /** There were more than are read. */
  isPartial: boolean;
}

function compare({ content, tags, vector, parts }: Row, query: Query, embedded?: QueryVector): Comparison {
  const frequencies = new Map<string, number>();
  for (const term of termsOf([content, ...tags].join('\n'))) {
    if (query.terms.includes(term)) frequencies.set(term, (frequencies.get(term) ?? 0) + 1);
  }
  if (!embedded || !vector) return { frequencies, similarity: undefined };
  const cosines = vectorsOf({ vector, parts }).map((part) => cosineOf(part, embedded.vector));
  return { frequencies, similarity: similarityOf(Math.max(...cosines), embedded.calibration) };
}

/** Superseded memories are in neither the index nor the word postings, so a recall `as_of` a time reads them one by one. */
@Injectable()
export class Superseded {
  constructor(private readonly database: Database) {}

  async nominate(
    query: Query,
    embedded: QueryVector | undefined,
    filter: Filter,
    limit: number,
  ): Promise<PastNominations> {
    if (filter.asOf === undefined) return { comparisons: new Map(), isPartial: false };
    const asOf = new Date(filter.asOf);
    const endedSince = forEachSubject(
      filter,
      sql`seq`,
      (key) => sql`
        from ${MEMORY_VIEW}
        where scope_id = any(${filter.scopeIds}::uuid[]) and subject_key = ${key} and valid_until > ${asOf}`,
    );
    const rows = await this.database.rows<Row>(sql`
      select held.id, held.content, held.tags, stored.vector, stored.parts
      from (
        select memory.id, memory.content, memory.tags from (${endedSince}) ended, ${memoryWhere(sql`seq = ended.seq`)}
        where ${passes(filter)} order by memory.occurred_at desc limit ${MOST_READ}
      ) held left join lateral (
        select vector, parts from embedding.published_vectors_v2
        where memory_id = held.id and model = ${embedded?.model ?? null} offset 0
      ) stored on true`);
    const promise = ({ similarity = 0, frequencies }: Comparison) =>
      similarity + frequencies.size / Math.max(1, query.terms.length);
    const best = rows
      .map((row) => [row.id, compare(row, query, embedded)] as const)
      .sort(([, one], [, other]) => promise(other) - promise(one))
      .slice(0, limit);
    return { comparisons: new Map(best), isPartial: rows.length === MOST_READ };
  }
}
