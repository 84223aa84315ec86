import type { Passage, SentenceMarks } from '#contracts';
import { Chooser } from '../runners/chooser.js';
import { Embedder, type Role } from '../runners/embedder.js';
import { type Pair, PairJudge, type PairOdds } from '../runners/pair-judge.js';
import { Reranker } from '../runners/reranker.js';
import type { StoredModel } from '../store/model-store.js';

/** Work for an inference process. It gives one output for each input; with none, it only loads the model. */
export type Task = { model: StoredModel } & (
  | { kind: 'embed'; role: Role; inputs: string[] }
  | { kind: 'rerank'; query: string; inputs: string[]; isSmallModel?: boolean }
  | { kind: 'compare'; inputs: Pair[] }
  | { kind: 'mark'; inputs: Passage[] }
);

export interface Outputs {
  embed: Float32Array;
  rerank: number;
  compare: PairOdds;
  mark: SentenceMarks[];
}

export type Reply = { outputs: unknown[] } | { failure: string };

function loadedOnce<Runner>(load: (model: StoredModel) => Promise<Runner>) {
  const runners = new Map<string, Runner>();
  return async (model: StoredModel): Promise<Runner> => {
    const runner = runners.get(model.folder) ?? (await load(model));
    runners.set(model.folder, runner);
    return runner;
  };
}

const embedder = loadedOnce((model) => Embedder.load(model));
const reranker = loadedOnce((model) => Reranker.load(model));
const judge = loadedOnce((model) => PairJudge.load(model));
const chooser = loadedOnce((model) => Chooser.load(model));

export async function perform(task: Task): Promise<unknown[]> {
  switch (task.kind) {
    case 'embed':
      return (await embedder(task.model)).embed(task.inputs, task.role);
    case 'rerank':
      return (await reranker(task.model)).score(task.query, task.inputs);
    case 'compare':
      return (await judge(task.model)).compare(task.inputs);
    case 'mark':
      return (await chooser(task.model)).mark(task.inputs);
  }
}
