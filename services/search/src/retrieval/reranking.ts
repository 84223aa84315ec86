import { Injectable } from '@nestjs/common';
import { Calls } from '#bus';
import { rerankPassages } from '#contracts';
import { Settings } from '#platform';
import { reranked, type Found } from '../ranking/order.js';
import type { Query } from '../ranking/query.js';
import { contestingFirst, contestingPlaces, type Stakes } from '../ranking/worth-reranking.js';
import { searchSettings } from '../settings.js';
import { unlessOutage } from './meaning-search.js';

const PASSES = [
  { size: 'small', contesting: contestingPlaces, weight: 0.04 },
  { size: 'large', contesting: contestingFirst, weight: 0.025 },
] as const;

/** Has the cross-encoders read the best matches, where that can change the answer. */
@Injectable()
export class Reranking {
  private readonly pool: number;

  constructor(
    private readonly calls: Calls,
    settings: Settings,
  ) {
    this.pool = settings.read(searchSettings).VOUCH_RERANK_POOL;
  }

  /** The cross-encoders read only English. */
  poolFor(query: Query): number {
    return query.isLatin ? this.pool : 0;
  }

  async apply(
    matches: Found[],
    query: Query,
    stakes: Stakes,
  ): Promise<{ found: Found[]; degraded: boolean }> {
    let found = matches;
    for (const { size, contesting, weight } of PASSES) {
      const count = contesting(found.slice(0, this.poolFor(query)), stakes);
      if (count < 2) continue;
      const passages = found.slice(0, count).map(({ row }) => row.content);
      const answer = await this.calls
        .ask(rerankPassages, { query: query.text, passages, size })
        .catch(unlessOutage);
      if (!answer) return { found, degraded: true };
      found = reranked(found, answer.logits, weight);
    }
    return { found, degraded: false };
  }
}
