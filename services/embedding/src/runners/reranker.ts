import type { StoredModel } from '../store/model-store.js';
import { Encoder } from './encoder.js';

/** Says how well each passage answers a query, as a logit. */
export class Reranker {
  private constructor(private readonly encoder: Encoder) {}

  static async load(model: StoredModel): Promise<Reranker> {
    return new Reranker(await Encoder.load(model, 'AutoModelForSequenceClassification'));
  }

  async score(query: string, passages: string[]): Promise<number[]> {
    const logits: number[] = [];
    for (const passage of passages)
      logits.push(...(await this.encoder.read('logits', query, passage)).values);
    return logits;
  }
}
