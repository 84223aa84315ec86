import { Controller } from '@nestjs/common';
import { Answers, Outbox, type Asked } from '#bus';
import { search, searchWhere, VouchError, type CallOutput } from '#contracts';
import { KeyedHasher } from '#platform';
import { presentMemory, receiptFor } from '#recall';
import { filterFor, ofSubjectAlone, type Filter } from '../retrieval/filter.js';
import { Finder } from '../retrieval/finder.js';
import { RecallCounter } from '../retrieval/recall-counter.js';
import { Retriever, type Recall, type Retrieved } from '../retrieval/retriever.js';
import { cursorAt, positionIn, Served } from './cursor.js';

type ResultPage = Retrieved & { cursor: string | null };

/** Of a longer page, these are the ones that get read. */
const FIRST_PLACES = 10;

@Controller()
export class SearchController {
  constructor(
    private readonly retriever: Retriever,
    private readonly finder: Finder,
    private readonly outbox: Outbox,
    private readonly hasher: KeyedHasher,
    private readonly counter: RecallCounter,
  ) {}

  @Answers(search)
  search(asked: Asked<typeof search>): Promise<CallOutput<typeof search>> {
    return this.answer(asked, filterFor(asked.caller, asked.input, this.hasher));
  }

  @Answers(searchWhere)
  searchWhere(asked: Asked<typeof searchWhere>): Promise<CallOutput<typeof search>> {
    const { where, subject_alone, min_score } = asked.input;
    const filter = { ...filterFor(asked.caller, asked.input, this.hasher), where };
    return this.answer(asked, subject_alone ? ofSubjectAlone(filter) : filter, min_score);
  }

  private async answer(
    { caller, input }: Pick<Asked<typeof search>, 'caller' | 'input'>,
    filter: Filter,
    leastScore = 0,
  ) {
    if (input.since && input.until && input.since > input.until) {
      throw new VouchError('invalid_request', 'since: must not be later than until.');
    }
    const recall = this.retriever.begin({
      caller,
      filter,
      limit: input.limit,
      reader: 'search',
    });
    const page = input.query
      ? await this.bestMatches(recall, input.query, input.rerank, input.cursor)
      : await this.newest(recall, input.cursor);

    const items = page.found
      .map(({ row, score }) => ({
        memory: presentMemory(caller, row),
        score: score / (1 + score),
      }))
      // What is listed, as for "what do you know about me?", has no score to fall short with.
      .filter(({ score }) => score <= 0 || score >= leastScore);
    const memories = items.map(({ memory }) => memory);
    await this.outbox.record(receiptFor(caller, 'search', memories, input.session_id));
    this.counter.count('search', page.degraded);
    return { items, next_cursor: page.cursor, withheld: page.withheld.length, degraded: page.degraded };
  }

  private async bestMatches(
    recall: Recall,
    query: string,
    rerank: boolean,
    cursor?: string,
  ): Promise<ResultPage> {
    const seen = new Served(cursor);
    const stakes = { placesAmong: () => Math.min(recall.limit, FIRST_PLACES), firstPlaceMatters: true };
    const retrieved = await this.finder.find(recall, query, { seen, rerank, stakes, isFirstPage: !cursor });
    const ordered = await this.retriever.withLeaders(recall, retrieved.found, seen);
    const found = ordered.slice(0, recall.limit);
    const served = [...found.map(({ row }) => row), ...retrieved.withheld];
    return { ...retrieved, found, cursor: ordered.length > recall.limit ? seen.cursorAfter(served) : null };
  }

  private async newest(recall: Recall, cursor?: string): Promise<ResultPage> {
    const retrieved = await this.retriever.latest(recall, positionIn(cursor));
    const next = retrieved.found[recall.limit];
    return {
      ...retrieved,
      found: retrieved.found.slice(0, recall.limit),
      cursor: next ? cursorAt(next.row) : null,
    };
  }
}
