import { Injectable } from '@nestjs/common';
import { Database, Settings } from '#platform';
import type { Hit } from '../dense/vector-index.js';
import { defaultFloor } from '../ranking/floor.js';
import { DAY_MS, DAYS_AFTER, DAYS_BEFORE, type Period } from '../ranking/period.js';
import type { Query } from '../ranking/query.js';
import { rank, type Ranked } from '../ranking/rank.js';
import { searchSettings } from '../settings.js';
import { readCandidates } from './candidates.js';
import type { Filter } from './filter.js';
import type { FindByMeaning } from './meaning-search.js';
import { WordSearch } from './word-search.js';

/** The index is asked for more than it nominates, to learn the cosines of other candidates too. */
const EXTRA_COSINES = 30;
/** How far below the index's last hit a candidate that is not among them is taken to lie. */
const BEYOND_LAST_HIT = 0.05;

export interface Matches {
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

/** When the index has told all it has, a candidate that it left out is not embedded yet, and goes by its words. */
function similarityOfOthers(hits: Hit[] | undefined, asked: number): number | undefined {
  const last = hits?.[asked - 1];
  return last && last.similarity - BEYOND_LAST_HIT;
}

/** Has words and meaning each nominate `depth` memories, and ranks those that the record confirms. */
@Injectable()
export class Matcher {
  private readonly floor: number | undefined;

  constructor(
    private readonly words: WordSearch,
    private readonly database: Database,
    settings: Settings,
  ) {
    this.floor = settings.read(searchSettings).VOUCH_MIN_SIMILARITY;
  }

  async match(query: Query, findByMeaning: FindByMeaning, filter: Filter, depth: number): Promise<Matches> {
    const nominate = async (within: Filter) => {
      const [meaning, words] = await Promise.all([
        findByMeaning(within, depth + EXTRA_COSINES),
        this.words.find(query.terms, within, depth),
      ]);
      return { ...meaning, ...words };
    };
    const [overall, inPeriod] = await Promise.all([
      nominate(filter),
      query.period && nominate(narrowedTo(filter, query.period)),
    ]);
    const lists = inPeriod ? [overall, inPeriod] : [overall];
    const nominees = {
      ids: lists.flatMap(({ hits = [] }) => hits.slice(0, depth).map(({ id }) => id)),
      seqs: lists.flatMap(({ seqs }) => seqs),
    };

    const cosines = new Map(lists.flatMap(({ hits = [] }) => hits.map((hit) => [hit.id, hit.similarity])));
    const otherwise = similarityOfOthers(overall.hits, depth + EXTRA_COSINES);
    const candidates = await readCandidates(this.database, nominees, query, filter);
    for (const candidate of candidates) candidate.similarity = cosines.get(candidate.id) ?? otherwise;
    const floor = this.floor ?? defaultFloor(overall.statistics.memories);
    const ranked = rank(query, candidates, overall.statistics, floor);

    const lastByWords = candidates.find(({ seq }) => seq === overall.seqs[depth - 1]);
    const lastByMeaning = overall.hits?.[depth - 1];
    return {
      ranked,
      mayHaveMore:
        ranked.some(({ id }) => id === lastByWords?.id) || (lastByMeaning?.similarity ?? -1) >= floor,
      degraded: lists.some(({ degraded }) => degraded),
    };
  }
}
