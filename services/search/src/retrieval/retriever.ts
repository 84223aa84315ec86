import { Injectable } from '@nestjs/common';
import { Calls } from '#bus';
import { rerankPassages, type MemoryRow } from '#contracts';
import { Settings } from '#platform';
import type { Caller } from '#policy';
import { MemoryGuard } from '#recall';
import { leaderIdsOf, leadersFirst, reranked, type Found } from '../ranking/order.js';
import { readQuery } from '../ranking/query.js';
import { searchSettings } from '../settings.js';
import type { Filter } from './filter.js';
import { Matcher } from './matcher.js';
import { MeaningSearch, unlessOutage } from './meaning-search.js';
import { Memories, type Position } from './memories.js';
import { RecallQueue } from './recall-queue.js';

const LEAST_DEPTH = 11;
/** When withheld or stale hits leave an answer short, it is sought again this much deeper, up to a limit. */
const DEEPENING = 4;
const MOST_WANTED = 1000;

export interface Recall {
  caller: Caller;
  filter: Filter;
  /** How many memories are wanted. */
  limit: number;
  /** A context block is read by a model, whoever asked for it. */
  forPrompt: boolean;
}

/** Memories that the caller has already, which are not found again. */
export interface Seen {
  size: number;
  has(id: string): boolean;
}

export interface Retrieved {
  /** In order. When there are more than the limit, a further page exists. */
  found: Found[];
  /** What Memory Guard took out ahead of that page. */
  withheld: MemoryRow[];
  degraded: boolean;
}

/** The steps that search and context share: match, re-read, screen, rerank, and put leaders first. */
@Injectable()
export class Retriever {
  private readonly rerankPool: number;

  constructor(
    private readonly meaning: MeaningSearch,
    private readonly matcher: Matcher,
    private readonly memories: Memories,
    private readonly guard: MemoryGuard,
    private readonly calls: Calls,
    private readonly queue: RecallQueue,
    settings: Settings,
  ) {
    this.rerankPool = settings.read(searchSettings).VOUCH_RERANK_POOL;
  }

  relevant(recall: Recall, text: string, options: { seen: Seen; rerank: boolean }): Promise<Retrieved> {
    return this.queue.run(() => this.matchAndRerank(recall, text, options));
  }

  private async matchAndRerank(
    recall: Recall,
    text: string,
    { seen, rerank }: { seen: Seen; rerank: boolean },
  ): Promise<Retrieved> {
    const query = readQuery(text, Date.now());
    const findByMeaning = this.meaning.for(query);
    // The cross-encoder reads only English.
    const pool = rerank && query.isLatin ? this.rerankPool : 0;

    const retrieved = await this.fill(recall, Math.max(recall.limit + 1, pool), async (wanted) => {
      const depth = Math.max(LEAST_DEPTH, seen.size + wanted);
      const { ranked, mayHaveMore, degraded } = await this.matcher.match(
        query,
        findByMeaning,
        recall.filter,
        depth,
      );
      const unseen = ranked.filter(({ id }) => !seen.has(id));
      const scores = new Map(unseen.slice(0, wanted).map(({ id, score }) => [id, score]));
      const rows = await this.memories.byIds([...scores.keys()], recall.filter);
      const found = rows.map((row) => ({ row, score: scores.get(row.id) ?? 0 }));
      return { found, degraded, mayHaveMore: mayHaveMore || unseen.length > wanted };
    });

    const passages = retrieved.found.slice(0, pool).map(({ row }) => row.content);
    if (passages.length < 2) return retrieved;
    const answer = await this.calls.ask(rerankPassages, { query: text, passages }).catch(unlessOutage);
    return answer
      ? { ...retrieved, found: reranked(retrieved.found, answer.logits) }
      : { ...retrieved, degraded: true };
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
    return leadersFirst(found, (await this.guard.screen(recall.caller, rows, recall)).rows);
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

  private async screen(recall: Recall, found: Found[]): Promise<Retrieved> {
    const { rows, degraded } = await this.guard.screen(
      recall.caller,
      found.map(({ row }) => row),
      recall,
    );
    const shown = new Map(rows.map((row) => [row.id, row]));
    const screened: Retrieved = { found: [], withheld: [], degraded };
    for (const { row, score } of found) {
      const marked = shown.get(row.id);
      if (marked) screened.found.push({ row: marked, score });
      else if (screened.found.length <= recall.limit) screened.withheld.push(row);
    }
    return screened;
  }
}
