import type { CallOutput, compareNotes } from '#contracts';
import type { StoredModel } from '../store/model-store.js';
import { Encoder } from './encoder.js';

export interface Pair {
  earlier: string;
  later: string;
}

export type PairOdds = CallOutput<typeof compareNotes>['probabilities'][number];

/** Says how likely a later note is to replace an earlier one, repeat it, leave it standing or complete it. */
export class PairJudge {
  private constructor(private readonly encoder: Encoder) {}

  static async load(model: StoredModel): Promise<PairJudge> {
    return new PairJudge(await Encoder.load(model, 'AutoModelForSequenceClassification'));
  }

  async compare(pairs: Pair[]): Promise<PairOdds[]> {
    const results: PairOdds[] = [];
    for (const { earlier, later } of pairs) {
      const odds = (await this.encoder.read('logits', earlier, later)).values.map(Math.exp);
      const total = odds.reduce((sum, value) => sum + value);
      // The order is that of LABELS in training/judge/pairs.py.
      const [replaces = 0, same = 0, both_hold = 0, completes = 0] = odds.map((value) => value / total);
      results.push({ replaces, same, both_hold, completes });
    }
    return results;
  }
}
