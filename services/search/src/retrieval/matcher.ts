import { Injectable } from '@nestjs/common';
import { Database, Settings, sql } from '#platform';
import { similarityOf } from '../dense/similarity.js';
import type { Hit } from '../dense/vector-index.js';
import { floorsFor, oneFloor, type Reader } from '../ranking/floor.js';
import { DAY_MS, DAYS_AFTER, DAYS_BEFORE, type Period } from '../ranking/period.js';
import { isMostlyLatin, type Query } from '../ranking/query.js';
import { rank, type Ranked } from '../ranking/rank.js';
import { searchSettings } from '../settings.js';
import { memoryWhere, passes, type Filter } from './filter.js';
import type { FindByMeaning, Meaning } from './meaning-search.js';
import { readNominees, type Confirmed } from './nominees.js';
import { Superseded } from './superseded.js';
import { WordSearch } from './word-search.js';

/** The index is asked for more than it nominates, to learn the similarities of other nominees too. */
const EXTRA_HITS = 30;
/** How far below the index's last hit a nominee that is not among them is taken to lie. */
const BEYOND_LAST_HIT = 0.05;
/** How many of the nearest memories are checked against a condition that the index knows nothing of. */
const HITS_CHECKED = 1000;

export interface Matches extends Pick<Confirmed, 'rowOf'> {
  ranked: Ranked[];
  /** Whether nominating more could find more. */
  mayHaveMore: boolean;
  degraded: boolean;
}

const narrowedTo = (filter: Filter, { start, end }: Period): Filter => ({
  ...filter,
  since: Math.max(filter.since ?? -Infinity, start - DAYS_BEFORE * DAY_MS),
  until: Math.min(filter.until ?? Infinity, end + DAYS_AFTER * DAY_MS),
});

/** When the index has told all it has, a nominee that it left out is not embedded yet, and goes by its words. */
function similarityOfOthers(hits: Hit[] | undefined, asked: number): number | undefined {
  const last = hits?.[asked - 1];
  return last && last.similarity - BEYOND_LAST_HIT;
}

/** Has words and meaning each nominate `depth` memories, and ranks those that the record confirms. */
@Injectable()
export class Matcher {
  private readonly leastCosine: number | undefined;

  constructor(
    private readonly words: WordSearch,
    private readonly superseded: Superseded,
    private readonly database: Database,
    settings: Settings,
  ) {
    this.leastCosine = settings.read(searchSettings).VOUCH_MIN_SIMILARITY;
  }

  async match(
    query: Query,
    findByMeaning: FindByMeaning,
    { filter, reader }: { filter: Filter; reader: Reader },
    depth: number,
  ): Promise<Matches> {
    const nominate = async (within: Filter) => {
      const [meaning, words] = await Promise.all([
        this.nearest(findByMeaning, within, depth + EXTRA_HITS),
        this.words.find(query.terms, within, depth),
      ]);
      return { ...meaning, ...words };
    };
    const [overall, inPeriod] = await Promise.all([
      nominate(filter),
      query.period && nominate(narrowedTo(filter, query.period)),
    ]);
    const lists = inPeriod ? [overall, inPeriod] : [overall];
    const past = await this.superseded.nominate(query, overall.embedded, filter, depth);
    const nominations = {
      ids: [
        ...lists.flatMap(({ hits = [] }) => hits.slice(0, depth).map(({ id }) => id)),
        ...past.comparisons.keys(),
      ],
      seqs: lists.flatMap(({ seqs }) => seqs),
    };

    const similarities = new Map(
      lists.flatMap(({ hits = [] }) => hits.map((hit) => [hit.id, hit.similarity])),
    );
    const otherwise = similarityOfOthers(overall.hits, depth + EXTRA_HITS);
    const { nominees, rowOf } = await readNominees(this.database, nominations, query, filter);
    for (const nominee of nominees) {
      nominee.similarity = similarities.get(nominee.id) ?? otherwise;
      Object.assign(nominee, past.comparisons.get(nominee.id));
      if (overall.readsOnlyLatin && !isMostlyLatin(nominee.opening)) nominee.similarity = undefined;
    }
    const floors =
      this.leastCosine === undefined
        ? floorsFor(reader, overall.statistics.memories)
        : oneFloor(similarityOf(this.leastCosine, overall.embedded?.calibration));
    const ranked = rank(query, nominees, overall.statistics, floors, reader);

    const lastByWords = nominees.find(({ seq }) => seq === overall.seqs[depth - 1]);
    const lastByMeaning = overall.hits?.[depth - 1];
    return {
      ranked,
      rowOf,
      mayHaveMore:
        ranked.some(({ id }) => id === lastByWords?.id) || (lastByMeaning?.similarity ?? -1) >= floors.strong,
      degraded: past.isPartial || lists.some(({ degraded }) => degraded),
    };
  }

  private async nearest(findByMeaning: FindByMeaning, filter: Filter, limit: number): Promise<Meaning> {
    if (!filter.where) return findByMeaning(filter, limit);
    const meaning = await findByMeaning(filter, Math.max(limit, HITS_CHECKED));
    if (!meaning.hits?.length) return meaning;
    const rows = await this.database.rows<{ id: string }>(sql`
      select memory.id from unnest(${meaning.hits.map(({ id }) => id)}::uuid[]) with ordinality hit (id, place),
        ${memoryWhere(sql`id = hit.id`)}
      where ${passes(filter)} order by place limit ${limit}`);
    const passed = new Set(rows.map(({ id }) => id));
    return { ...meaning, hits: meaning.hits.filter(({ id }) => passed.has(id)) };
  }
}
