import type { Stage } from './loading.js';
import { race, vouchSide, type Questions, type Timing } from './sides.js';

export const KINDS = [
  { kind: 'no rerank', rerank: false },
  { kind: 'with rerank', rerank: true },
];

/** Search of one scope on an idle, warm Vouch, which the rows for imports and for scale compare with. */
export interface Baseline {
  scope: string;
  questions: Questions;
  timingOf: (rerank: boolean) => Timing;
}

export async function measureBaseline(stage: Stage, scope: string, questions: Questions): Promise<Baseline> {
  const plain = vouchSide('Idle, one scope, no rerank', stage.owner, [scope], false);
  const reranked = vouchSide('Idle, one scope, with rerank', stage.owner, [scope], true);
  const timingOf = await race([plain, reranked], questions, stage.onProgress);
  return { scope, questions, timingOf: (rerank) => timingOf(rerank ? reranked : plain) };
}
