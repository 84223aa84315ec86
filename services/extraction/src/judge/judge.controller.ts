import { hash } from 'node:crypto';
import { Controller } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { z } from 'zod';
import { Answers, type Asked } from '#bus';
import { type CallOutput, judgePairs, type PairVerdict, type Relation } from '#contracts';
import { isOutage } from '#platform';
import { Llm } from '../llm/llm.js';
import { Models } from '../models.js';
import { type Inquiry, judgeLocally, mayMerge } from './judge-locally.js';
import type { Pair } from './wording.js';

const LlmRelation = z.enum(['duplicate', 'repeat', 'contradiction', 'completion', 'distinct']);
type LlmRelation = z.infer<typeof LlmRelation>;

const JUDGE = {
  name: 'relations',
  instructions: `Each item is an earlier and a later note from one team's memory. Give its index and their relation:
- duplicate: they say the same in other words, and nothing would be lost by keeping only the later one.
- repeat: the later says nothing new, but leaves out something that the earlier says.
- contradiction: the later makes the earlier untrue now, as when an amount, a date, a place, an owner or a choice has changed. It need not say so: moving to one city ends living in another.
- completion: the earlier says that someone will do something, and the later says that it has been done.
- distinct: both hold. They are about different people, records, periods or occasions, or about things of which one can have several, or the later adds to the earlier.
When in doubt, answer distinct.`,
  answer: z.object({ items: z.array(z.object({ index: z.number(), relation: LlmRelation })) }),
};

const VERDICT_OF: Record<LlmRelation, PairVerdict> = {
  duplicate: 'duplicate',
  repeat: 'known',
  contradiction: 'replaces',
  completion: 'completes',
  distinct: 'both_hold',
};

const RELATION_OF: Record<PairVerdict, Relation> = {
  duplicate: 'duplicate',
  replaces: 'contradiction',
  completes: 'distinct',
  known: 'distinct',
  both_hold: 'distinct',
};

/** The rest of the caller's deadline is for the local fallback. */
const LLM_TIME_MS = { interactive: 4_000, background: 30_000 };
const PAIRS_AT_ONCE = 8;

@Controller()
export class JudgeController {
  /** An event that finds its workspace busy comes again, and must not be paid for again. By hash, so no text is kept. */
  private readonly advised = new LRUCache<string, LlmRelation>({ max: 20_000, ttl: 10 * 60_000 });

  constructor(
    private readonly llm: Llm,
    private readonly models: Models,
  ) {}

  @Answers(judgePairs)
  async judge({ input }: Asked<typeof judgePairs>): Promise<CallOutput<typeof judgePairs>> {
    const advice = await this.askLlm(input);
    const inTurn = pLimit(PAIRS_AT_ONCE);
    const verdicts = await Promise.all(
      input.pairs.map(async (pair) => {
        const relation = advice?.get(pair);
        if (relation && (relation !== 'duplicate' || mayMerge(pair))) return VERDICT_OF[relation];
        // A merge is destructive, so no model is believed over a changed number, date, name, tense or negation.
        return inTurn(() => this.askLocalModels(pair, input));
      }),
    );
    return { verdicts, relations: verdicts.map((verdict) => RELATION_OF[verdict]) };
  }

  private async askLlm({
    workspace_id: workspaceId,
    pairs,
    looking_for,
    priority,
  }: Asked<typeof judgePairs>['input']) {
    if (!(await this.llm.serves(workspaceId))) return undefined;
    const open = looking_for === 'duplicates' ? pairs.filter(mayMerge) : pairs;
    const keyOf = (pair: Pair) => hash('sha256', JSON.stringify([workspaceId, pair]));
    const relations = new Map(open.map((pair) => [pair, this.advised.get(keyOf(pair))]));
    const advice = await this.llm.advise(
      JUDGE,
      open.filter((pair) => !relations.get(pair)),
      { workspaceId, signal: AbortSignal.timeout(LLM_TIME_MS[priority]) },
    );
    for (const [pair, { relation }] of advice) {
      relations.set(pair, relation);
      this.advised.set(keyOf(pair), relation);
    }
    return relations;
  }

  /** A write does not wait for an absent model. The check for conflicts does, and finds what was missed. */
  private async askLocalModels(pair: Pair, inquiry: Inquiry): Promise<PairVerdict> {
    try {
      return await judgeLocally(pair, inquiry, this.models);
    } catch (error) {
      if (inquiry.looking_for === 'duplicates' && isOutage(error)) return 'both_hold';
      throw error;
    }
  }
}
