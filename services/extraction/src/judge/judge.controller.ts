import { Controller } from '@nestjs/common';
import pLimit from 'p-limit';
import { z } from 'zod';
import { Answers, type Asked } from '#bus';
import { type CallOutput, judgePairs, Relation } from '#contracts';
import { isOutage } from '#platform';
import { Llm } from '../llm/llm.js';
import { Models } from '../models.js';
import { type Inquiry, judgeLocally, mayMerge } from './judge-locally.js';
import type { Pair } from './wording.js';

const JUDGE = {
  name: 'relations',
  instructions: `Each item is two notes from one team's memory. Give its index and their relation:
- duplicate: they say the same in other words, and nothing would be lost by keeping only the later one.
- contradiction: they are about the same thing and cannot both hold now, as when an amount, a date or a choice has changed.
- distinct: anything else, such as notes about different people, records or occasions, or one that adds to the other.
When in doubt, answer distinct.`,
  answer: z.object({ items: z.array(z.object({ index: z.number(), relation: Relation })) }),
};

/** The rest of the caller's deadline is for the local fallback. */
const LLM_TIME_MS = { interactive: 4_000, background: 30_000 };
const PAIRS_AT_ONCE = 8;

@Controller()
export class JudgeController {
  constructor(
    private readonly llm: Llm,
    private readonly models: Models,
  ) {}

  @Answers(judgePairs)
  async judge({ input }: Asked<typeof judgePairs>): Promise<CallOutput<typeof judgePairs>> {
    const advice = await this.askLlm(input);
    const inTurn = pLimit(PAIRS_AT_ONCE);
    const relations = input.pairs.map(async (pair) => {
      const advised = advice?.get(pair)?.relation;
      // A merge is destructive, so no model is believed over a changed number, date, name or negation.
      return advised && (advised !== 'duplicate' || mayMerge(pair))
        ? advised
        : inTurn(() => this.askLocalModels(pair, input));
    });
    return { relations: await Promise.all(relations) };
  }

  private async askLlm({
    workspace_id: workspaceId,
    pairs,
    looking_for,
    priority,
  }: Asked<typeof judgePairs>['input']) {
    if (!(await this.llm.serves(workspaceId))) return undefined;
    const open = looking_for === 'duplicates' ? pairs.filter(mayMerge) : pairs;
    return this.llm.advise(JUDGE, open, { workspaceId, signal: AbortSignal.timeout(LLM_TIME_MS[priority]) });
  }

  /** A write does not wait for an absent model. The check for conflicts does, and finds what was missed. */
  private async askLocalModels(pair: Pair, inquiry: Inquiry): Promise<Relation> {
    try {
      return await judgeLocally(pair, inquiry, this.models);
    } catch (error) {
      if (inquiry.looking_for === 'duplicates' && isOutage(error)) return 'distinct';
      throw error;
    }
  }
}
