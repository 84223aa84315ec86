import { Injectable } from '@nestjs/common';
import { cosineOf, type MemoryRow, type VectorRow } from '#contracts';
import { Database, sql } from '#platform';
import { MEMORY_VIEW } from '#recall';
import { termsOf } from '#text';
import { similarityOf } from '../dense/similarity.js';
import { vectorsOf } from '../indexing/stored-vectors.js';
import type { Query } from '../ranking/query.js';
import type { Nominee } from '../ranking/rank.js';
import { passes, type Filter } from './filter.js';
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
    const rows = await this.database.rows<Row>(sql`
      select memory.id, memory.content, memory.tags, stored.vector, stored.parts
      from ${MEMORY_VIEW} memory
      left join embedding.published_vectors_v2 stored
        on stored.memory_id = memory.id and stored.model = ${embedded?.model ?? null}
      where memory.valid_until > ${new Date(filter.asOf)} and ${passes(filter)}
      order by memory.occurred_at desc limit ${MOST_READ}`);
    const promise = ({ similarity = 0, frequencies }: Comparison) =>
      similarity + frequencies.size / Math.max(1, query.terms.length);
    const best = rows
      .map((row) => [row.id, compare(row, query, embedded)] as const)
      .sort(([, one], [, other]) => promise(other) - promise(one))
      .slice(0, limit);
    return { comparisons: new Map(best), isPartial: rows.length === MOST_READ };
  }
}
