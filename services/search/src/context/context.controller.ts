import { Controller } from '@nestjs/common';
import { Answers, Outbox, type Asked } from '#bus';
import { getContext, type CallOutput } from '#contracts';
import { KeyedHasher } from '#platform';
import { presentMemory, receiptFor } from '#recall';
import type { Stakes } from '../ranking/worth-reranking.js';
import { filterFor, ofSubjectAlone } from '../retrieval/filter.js';
import { Finder } from '../retrieval/finder.js';
import { RecallCounter } from '../retrieval/recall-counter.js';
import { Retriever } from '../retrieval/retriever.js';
import { composeBlock, placesInBlock } from './block.js';
import { loadTokenizer } from './tokenizer.js';

/** Decides how many memories are sought for a budget: about as many as would fit if all were short. */
const SHORT_LINE_TOKENS = 25;
const SOUGHT = { least: 20, most: 500 };

@Controller()
export class ContextController {
  constructor(
    private readonly retriever: Retriever,
    private readonly finder: Finder,
    private readonly outbox: Outbox,
    private readonly hasher: KeyedHasher,
    private readonly counter: RecallCounter,
  ) {}

  @Answers(getContext)
  async compose({ caller, input }: Asked<typeof getContext>): Promise<CallOutput<typeof getContext>> {
    const limit = Math.min(
      SOUGHT.most,
      Math.max(SOUGHT.least, Math.ceil(input.max_tokens / SHORT_LINE_TOKENS)),
    );
    const recall = this.retriever.begin({
      caller,
      filter: filterFor(caller, input, this.hasher),
      limit,
      reader: 'context',
    });
    const hot = await this.retriever.hot(recall);
    const seen = new Set([...hot.found.map(({ row }) => row), ...hot.withheld].map(({ id }) => id));
    const stakes: Stakes = {
      placesAmong: (found) => placesInBlock(hot.found, found, input.max_tokens),
      firstPlaceMatters: false,
    };
    const others = input.query
      ? await this.finder.find(recall, input.query, { seen, rerank: input.rerank, stakes, isFirstPage: true })
      : await this.retriever.latest({
          ...recall,
          filter: ofSubjectAlone(recall.filter),
          limit: limit + seen.size,
        });

    const ordered = await this.retriever.withLeaders(recall, [...hot.found, ...others.found]);
    const offered = ordered.map(({ row }) => presentMemory(caller, row));
    const { text, tokens, memories } = composeBlock(offered, input.max_tokens, await loadTokenizer());
    await this.outbox.record(receiptFor(caller, 'context', memories, input.session_id));

    const degraded = hot.degraded || others.degraded;
    this.counter.count('context', degraded);
    const reason = input.query ? 'relevant' : 'recent';
    return {
      text,
      tokens,
      items: memories.map((memory) => ({ memory, reason: memory.tier === 'hot' ? 'hot' : reason })),
      withheld: new Set([...hot.withheld, ...others.withheld].map(({ id }) => id)).size,
      degraded,
    };
  }
}
