import { readFileSync } from 'node:fs';
import type { CallOutput, search } from '#contracts';
import type { Workspace } from '../../testing/index.js';
import type { OnProgress } from '../support/index.js';
import { readLocomo, type History } from '../eval/histories.js';
import { storeConversation } from './locomo.js';

const INDEXING_TIMEOUT_MS = 30 * 60_000;

export interface Measure {
  name: string;
  target: number;
  /** From 0 to 1, for each query of each conversation. */
  outcomes: Map<string, number[]>;
}

interface Trial {
  query: string;
  outcomeOf(foundIds: string[]): number;
}

const unrelatedTrials = (): Trial[] =>
  readFileSync(new URL('unrelated-queries.txt', import.meta.url), 'utf8')
    .trim()
    .split(/\r?\n/)
    .map((query) => ({ query, outcomeOf: (found) => Number(found.length === 0) }));

const questionTrials = ({ questions }: History, memoryIds: Map<string, string>): Trial[] =>
  questions.map(({ question, evidence }) => {
    const turns = [...new Set(evidence)];
    return {
      query: question,
      outcomeOf: (found) =>
        turns.filter((turn) => found.includes(memoryIds.get(turn) ?? '')).length / turns.length,
    };
  });

/** Loads the conversations into an empty workspace and takes the quality measures, all through the public API. */
export async function measureRecall(owner: Workspace, onProgress: OnProgress): Promise<Measure[]> {
  const conversations = readLocomo();
  const questions = new Map<string, Trial[]>();
  for (const conversation of conversations) {
    onProgress('Storing and indexing', questions.size, conversations.length);
    questions.set(
      conversation.id,
      questionTrials(conversation, await storeConversation(owner, conversation)),
    );
    await owner.idle(INDEXING_TIMEOUT_MS);
  }
  const unrelated = new Map(conversations.map(({ id }) => [id, unrelatedTrials()]));

  const measure = async (name: string, target: number, trials: Map<string, Trial[]>, settings: object) => {
    const outcomes = new Map<string, number[]>();
    const total = [...trials.values()].flat().length;
    let done = 0;
    for (const [scope, ofScope] of trials) {
      const results = [];
      for (const { query, outcomeOf } of ofScope) {
        const request = { query, scopes: [scope], limit: 10, ...settings };
        const { items, degraded } = await owner.ok.post<CallOutput<typeof search>>('/search', request);
        if (degraded)
          throw new Error('Search is degraded, so its figures would mean nothing. Are the models present?');
        results.push(outcomeOf(items.map(({ memory }) => memory.id)));
        onProgress(name, ++done, total);
      }
      outcomes.set(scope, results);
    }
    return { name, target, outcomes };
  };
  return [
    await measure('Raw-turn recall at 10', 0.78, questions, {}),
    await measure('The same with rerank: false', 0.72, questions, { rerank: false }),
    await measure('Unrelated queries that return nothing', 0.9, unrelated, {}),
  ];
}
