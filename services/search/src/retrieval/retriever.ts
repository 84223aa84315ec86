import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { MemoryRow } from '#contracts';
import type { Caller } from '#policy';
import { MemoryGuard } from '#recall';
import { withoutWeakTail, type Reader } from '../ranking/floor.js';
import { MOST_SHARING_A_NAME, namesToFollow, withNamesakes } from '../ranking/names.js';
import { leaderIdsOf, leadersFirst, type Found } from '../ranking/order.js';
import type { Query } from '../ranking/query.js';
import type { Stakes } from '../ranking/worth-reranking.js';
import type { Filter } from './filter.js';
import { Matcher } from './matcher.js';
import { MeaningSearch } from './meaning-search.js';
import { Memories, type Position } from './memories.js';
import { Reranking } from './reranking.js';

const LEAST_DEPTH = 11;
/** When withheld or stale hits leave an answer short, it is sought again this much deeper, up to a limit. */
const DEEPENING = 4;
const MOST_WANTED = 1000;

export interface Recall {
  caller: Caller;
  filter: Filter;
  /** How many memories are wanted. */
  limit: number;
  reader: Reader;
  /** Its version, which is asked for while the query is embedded. */
  scanner: Promise<string | undefined>;
}

/** Memories that the caller has already, which are not found again. */
export interface Seen {
  size: number;
  has(id: string): boolean;
}

export interface Seeking {
  seen: Seen;
  rerank: boolean;
  stakes: Stakes;
  /** A later page's best matches are not the query's, so no names are followed from them. */
  isFirstPage: boolean;
}

export interface Retrieved {
  /** In order. When there are more than the limit, a further page exists. */
  found: Found[];
  /** What Memory Guard took out ahead of that page. */
  withheld: MemoryRow[];
  degraded: boolean;
}

/** The steps that search and context share: match, re-read, screen, rerank, follow names, and put leaders first. */
@Injectable()
export class Retriever {
  constructor(
    private readonly meaning: MeaningSearch,
    private readonly matcher: Matcher,
    private readonly memories: Memories,
    private readonly guard: MemoryGuard,
    private readonly reranking: Reranking,
  ) {}

  begin(recall: Omit<Recall, 'scanner'>): Recall {
    return { ...recall, scanner: yieldToOthers().then(() => this.guard.currentScanner()) };
  }

  async relevant(recall: Recall, query: Query, seeking: Seeking): Promise<Retrieved> {
    const matches = await this.matchAndRerank(recall, query, seeking);
    if (query.isIdentifier || !seeking.isFirstPage) return matches;

    const names = namesToFollow(matches.found, query.terms);
    const sharing = await this.memories.sharing(names, recall.filter, MOST_SHARING_A_NAME);
    const shown = new Map(matches.found.map(({ row }) => [row.id, row]));
    const further = sharing.filter(({ id }) => !shown.has(id) && !seeking.seen.has(id));
    for (const row of (await this.guarded(recall, further)).rows) shown.set(row.id, row);
    const namesakes = sharing.flatMap(({ id, term }) => {
      const row = shown.get(id);
      return row ? { name: term, row } : [];
    });
    const found = withNamesakes(matches.found, namesakes);
    return { ...matches, found: recall.reader === 'search' ? withoutWeakTail(found) : found };
  }

  private async matchAndRerank(
    recall: Recall,
    query: Query,
    { seen, rerank, stakes }: Seeking,
  ): Promise<Retrieved> {
    const findByMeaning = this.meaning.for(query);
    const pool = rerank ? this.reranking.poolFor(query) : 0;

    const retrieved = await this.fill(recall, Math.max(recall.limit + 1, pool), async (wanted) => {
      const depth = Math.max(LEAST_DEPTH, seen.size + wanted);
      const { ranked, rowOf, mayHaveMore, degraded } = await this.matcher.match(
        query,
        findByMeaning,
        recall,
        depth,
      );
      const unseen = ranked.filter(({ id }) => !seen.has(id));
      const best = new Map(
        unseen.slice(0, wanted).map(({ id, score, isStrong }) => [id, { score, isStrong }]),
      );
      const rows = await this.memories.byIds([...best.keys()], recall.filter, rowOf);
      const found = rows.map((row) => ({ row, score: 0, ...best.get(row.id) }));
      return { found, degraded, mayHaveMore: mayHaveMore || unseen.length > wanted };
    });

    if (!rerank) return retrieved;
    const { found, degraded } = await this.reranking.apply(retrieved.found, query, stakes);
    return { ...retrieved, found, degraded: degraded || retrieved.degraded };
  }

  latest(recall: Recall, from?: Position): Promise<Retrieved> {
    return this.fill(recall, recall.limit + 1, async (wanted) => {
      const rows = await this.memories.latest(recall.filter, wanted, from);
      return {
        found: rows.map((row) => ({ row, score: 0 })),
        degraded: false,
        mayHaveMore: rows.length === wanted,
      };
    });
  }

  async hot(recall: Recall): Promise<Retrieved> {
    const rows = await this.memories.hot(recall.filter);
    return this.screen(
      { ...recall, limit: Infinity },
      rows.map((row) => ({ row, score: 0 })),
    );
  }

  /** A memory that is outranked in a conflict never comes without its leader, matched or not. */
  async withLeaders(recall: Recall, found: Found[], seen?: Seen): Promise<Found[]> {
    const present = new Set(found.map(({ row }) => row.id));
    const absent = found
      .flatMap(({ row }) => leaderIdsOf(row))
      .filter((id) => !present.has(id) && !seen?.has(id));
    const rows = await this.memories.byIds(absent, recall.filter);
    return leadersFirst(found, (await this.guarded(recall, rows)).rows);
  }

  private async fill(
    recall: Recall,
    wanted: number,
    read: (wanted: number) => Promise<{ found: Found[]; degraded: boolean; mayHaveMore: boolean }>,
  ): Promise<Retrieved> {
    const { found, degraded, mayHaveMore } = await read(wanted);
    const screened = await this.screen(recall, found);
    const isShort = screened.found.length <= recall.limit && mayHaveMore && wanted < MOST_WANTED;
    if (isShort) return this.fill(recall, wanted * DEEPENING, read);
    return { ...screened, degraded: degraded || screened.degraded };
  }

  /** A context block is read by a model, whoever asked for it. */
  private guarded({ caller, reader, scanner }: Recall, rows: MemoryRow[]) {
    return this.guard.screen(caller, rows, { forPrompt: reader === 'context', scanner });
  }

  private async screen(recall: Recall, found: Found[]): Promise<Retrieved> {
    const { rows, degraded } = await this.guarded(
      recall,
      found.map(({ row }) => row),
    );
    const shown = new Map(rows.map((row) => [row.id, row]));
    const screened: Retrieved = { found: [], withheld: [], degraded };
    for (const { row, ...standing } of found) {
      const marked = shown.get(row.id);
      if (marked) screened.found.push({ ...standing, row: marked });
      else if (screened.found.length <= recall.limit) screened.withheld.push(row);
    }
    return screened;
  }
}
