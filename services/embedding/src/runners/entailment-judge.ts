import { z } from 'zod';
import type { StoredModel } from '../store/model-store.js';
import { readJson } from '../store/read-json.js';
import { Encoder } from './encoder.js';

export interface Pair {
  premise: string;
  hypothesis: string;
}

const Labels = z.object({ entailment: z.int(), neutral: z.int(), contradiction: z.int() });
export type Entailment = z.infer<typeof Labels>;

/** Says how likely a premise is to entail a hypothesis, to contradict it, or to do neither. */
export class EntailmentJudge {
  private constructor(
    private readonly encoder: Encoder,
    private readonly positions: Entailment,
  ) {}

  static async load(model: StoredModel): Promise<EntailmentJudge> {
    const { label2id } = z.object({ label2id: Labels }).parse(await readJson(model.folder, 'config.json'));
    return new EntailmentJudge(await Encoder.load(model, 'AutoModelForSequenceClassification'), label2id);
  }

  async infer(pairs: Pair[]): Promise<Entailment[]> {
    const results: Entailment[] = [];
    for (const { premise, hypothesis } of pairs) {
      const odds = (await this.encoder.read('logits', premise, hypothesis)).values.map(Math.exp);
      const total = odds.reduce((sum, value) => sum + value);
      const share = (label: keyof Entailment) => (odds[this.positions[label]] ?? 0) / total;
      results.push({
        entailment: share('entailment'),
        neutral: share('neutral'),
        contradiction: share('contradiction'),
      });
    }
    return results;
  }
}
