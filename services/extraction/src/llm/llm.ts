import { Injectable } from '@nestjs/common';
import type { z } from 'zod';
import { Log, nameError, openAiSettings, Settings } from '#platform';
import { Endpoint, type Task } from './endpoint.js';
import { answerIn } from './reply.js';
import { TokenBudget } from './token-budget.js';

/** For a server that reports no usage. */
const CHARACTERS_PER_TOKEN = 4;

export interface Occasion {
  workspaceId: string;
  signal: AbortSignal;
}

@Injectable()
export class Llm {
  private readonly endpoint: Endpoint | undefined;

  constructor(
    private readonly budget: TokenBudget,
    private readonly log: Log,
    settings: Settings,
  ) {
    const {
      VOUCH_LLM_MODEL: model,
      OPENAI_BASE_URL: baseURL,
      OPENAI_API_KEY: apiKey,
    } = settings.read(openAiSettings);
    this.endpoint = model ? new Endpoint({ model, baseURL, apiKey }) : undefined;
  }

  /** Whether one is configured and the workspace has tokens left. */
  async serves(workspaceId: string): Promise<boolean> {
    return this.endpoint !== undefined && !(await this.budget.isSpent(workspaceId));
  }

  async ask<Answer extends z.ZodType>(
    task: Task<Answer>,
    data: object,
    { workspaceId, signal }: Occasion,
  ): Promise<z.output<Answer>> {
    if (!this.endpoint) throw new Error('No LLM is configured.');
    const question = JSON.stringify(data);
    const completion = await this.endpoint.complete(task, question, signal);
    const characters =
      task.instructions.length + question.length + (completion.choices[0]?.message.content?.length ?? 0);
    await this.budget.spend(
      workspaceId,
      completion.usage?.total_tokens ?? Math.ceil(characters / CHARACTERS_PER_TOKEN),
    );
    return answerIn(completion, task.answer);
  }

  /**
   * Asks about items in batches until the signal ends, for a caller that has a local fallback. The model names
   * each item by its place in the batch. Items that it skips, or that a failure leaves, are missing from the result.
   */
  async advise<Item extends object, Advice extends { index: number }>(
    task: Task<z.ZodType<{ items: Advice[] }>>,
    items: Item[],
    occasion: Occasion,
  ): Promise<Map<Item, Advice>> {
    const advice = new Map<Item, Advice>();
    try {
      for (const batch of batchesOf(items)) {
        if (!(await this.serves(occasion.workspaceId))) break;
        const answer = await this.ask(
          task,
          { items: batch.map((item, index) => ({ index, ...item })) },
          occasion,
        );
        for (const one of answer.items) {
          const item = batch[one.index];
          if (item) advice.set(item, one);
        }
      }
    } catch (error) {
      this.log.warn('The LLM gave no answer, so local models are used', {
        task: task.name,
        cause: nameError(error),
      });
    }
    return advice;
  }
}

const BATCH = { items: 20, characters: 12_000 };

function* batchesOf<Item>(items: Item[]): Generator<Item[]> {
  let batch: Item[] = [];
  let characters = 0;
  for (const item of items) {
    batch.push(item);
    characters += JSON.stringify(item).length;
    if (batch.length < BATCH.items && characters < BATCH.characters) continue;
    yield batch;
    batch = [];
    characters = 0;
  }
  if (batch.length > 0) yield batch;
}
