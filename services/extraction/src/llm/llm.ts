import { Injectable } from '@nestjs/common';
import type { LlmProblem } from '#contracts';
import { isOutage, Log, nameError, Settings } from '#platform';
import { extractionSettings } from '../settings.js';
import { addressOf, Connection } from './connection.js';
import { Endpoint } from './endpoint.js';
import { failedWith, LlmFailure } from './failure.js';
import { type Completion, hasCutPrompt, itemsIn } from './reply.js';
import { promptLength, type Task } from './request.js';
import { TokenBudget } from './token-budget.js';

/** For a request whose usage is not reported. */
const tokensIn = (characters: number): number => Math.ceil(characters / 4);

export interface Occasion {
  workspaceId: string;
  signal: AbortSignal;
}

/** A failure that the next request would meet too, whatever it asks. */
function problemIn(error: unknown): LlmProblem | undefined {
  if (failedWith(error, 'bad_key', 'quota_exhausted', 'unknown_model'))
    return { code: error.code, detail: error.message };
  return isOutage(error) ? { code: 'unavailable', detail: nameError(error) } : undefined;
}

@Injectable()
export class Llm {
  private readonly endpoint: Endpoint | undefined;
  private problem: LlmProblem | null = null;

  constructor(
    private readonly budget: TokenBudget,
    private readonly log: Log,
    settings: Settings,
  ) {
    const set = settings.read(extractionSettings);
    if (!set.VOUCH_LLM_MODEL) return;
    const connection = new Connection(addressOf(set), settings.env);
    this.endpoint = new Endpoint(connection, set.VOUCH_LLM_MODEL, set.VOUCH_LLM_MAX_OUTPUT_TOKENS);
  }

  /** The configured model, and what has been wrong with its endpoint since it last answered. */
  get state(): { model: string; problem: LlmProblem | null } | null {
    return this.endpoint ? { model: this.endpoint.model, problem: this.problem } : null;
  }

  /** Whether one is configured and the workspace has tokens left. */
  async serves(workspaceId: string): Promise<boolean> {
    return this.endpoint !== undefined && !(await this.budget.isSpent(workspaceId));
  }

  async ask<Item>(task: Task<Item>, data: object, { workspaceId, signal }: Occasion): Promise<Item[]> {
    if (!this.endpoint) throw new Error('No LLM is configured.');
    if (signal.aborted) throw new LlmFailure('timeout');
    const question = JSON.stringify(data);
    const sent = promptLength(task, question);
    let completion: Completion;
    try {
      completion = await this.endpoint.complete(task, question, signal);
    } catch (error) {
      // A provider bills for a request that its caller gave up on.
      if (failedWith(error, 'timeout')) await this.budget.spend(workspaceId, tokensIn(sent));
      this.report(problemIn(error));
      throw error;
    }
    this.problem = null;
    const received = completion.choices[0]?.message.content?.length ?? 0;
    await this.budget.spend(workspaceId, completion.usage?.total_tokens ?? tokensIn(sent + received));
    if (hasCutPrompt(completion, sent)) throw new LlmFailure('too_long');
    return itemsIn(completion, task.answer);
  }

  private report(problem: LlmProblem | undefined): void {
    if (!problem || problem.code === this.problem?.code) return;
    this.problem = problem;
    this.log.warn(problem.detail, { problem: problem.code });
  }

  /**
   * Asks about items in batches until the signal ends, for a caller that has a local fallback. The model names
   * each item by its place in the batch. Items that it skips, or that a failure leaves, are missing from the result.
   */
  async advise<Item extends object, Advice extends { index: number }>(
    task: Task<Advice>,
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
        for (const one of answer) {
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
