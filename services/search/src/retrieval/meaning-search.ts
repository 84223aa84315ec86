import { Injectable } from '@nestjs/common';
import { Calls } from '#bus';
import { decodeVector, describeRecallModel, embedTexts, type Calibration } from '#contracts';
import { isOutage, KeyedHasher, PermanentFailure } from '#platform';
import { foldTag } from '#text';
import { similarityOf } from '../dense/similarity.js';
import type { Hit } from '../dense/vector-index.js';
import { IndexKeeper } from '../indexing/index-keeper.js';
import type { SyncedIndex } from '../indexing/synced-index.js';
import { tagKey } from '../indexing/stored-vectors.js';
import type { Query } from '../ranking/query.js';
import type { Filter } from './filter.js';

const EMBEDDING_DEADLINE_MS = 5000;

/** These models read all text in another script as much the same. */
const ENGLISH_ONLY = /\ball-(?:MiniLM|mpnet)|\bmulti-qa-|(?<!multilingual-)\be5-|-en\b/;

export interface QueryVector {
  model: string;
  vector: Float32Array;
  /** Takes the model's cosines to similarities. */
  calibration?: Calibration | undefined;
  writes_wait?: boolean | undefined;
}

export interface Meaning {
  /** Undefined when the search is by words alone. */
  hits: Hit[] | undefined;
  embedded?: QueryVector;
  readsOnlyLatin?: boolean;
  degraded: boolean;
}

export type FindByMeaning = (filter: Filter, limit: number) => Promise<Meaning>;

export function unlessOutage(error: unknown): undefined {
  if (!isOutage(error)) throw error;
}

@Injectable()
export class MeaningSearch {
  /** The index for which the embedding service has said that every memory has a vector. */
  private fullyEmbedded: SyncedIndex | undefined;

  constructor(
    private readonly keeper: IndexKeeper,
    private readonly calls: Calls,
    private readonly hasher: KeyedHasher,
  ) {}

  /** The query is embedded once, however often the result is called. */
  for(query: Query): FindByMeaning {
    let embedding: ReturnType<MeaningSearch['embed']> | undefined;
    return async (filter, limit) => {
      const embedded = await (embedding ??= this.embed(query));
      const { state, isChangingModel } = this.keeper;
      // Vectors of two models are never compared.
      const synced = this.keeper.indexOf(embedded?.model);
      if (!embedded || !synced) {
        return { hits: undefined, degraded: !embedded || state !== 'empty' };
      }
      const degraded =
        state !== 'whole' || isChangingModel || embedded.writes_wait || !(await this.isFullyEmbedded(synced));
      const readsOnlyLatin = ENGLISH_ONLY.test(synced.model);
      if (query.isIdentifier || (readsOnlyLatin && !query.isLatin)) {
        return { hits: undefined, degraded };
      }
      // An entry that release 0.1.0 left in Qdrant has its tags as they were written.
      const spellings = filter.tags?.flatMap((tag) => [foldTag(tag), tag]);
      const tagKeys = spellings?.map((tag) => tagKey(this.hasher, filter.workspaceId, tag));
      const until =
        filter.asOf === undefined ? filter.until : Math.min(filter.asOf, filter.until ?? Infinity);
      const hits = await this.keeper
        .watching(() => synced.index.nearest(embedded.vector, { ...filter, tagKeys, until }, limit))
        .catch((error: unknown) => (error instanceof PermanentFailure ? undefined : unlessOutage(error)));
      const { calibration } = embedded;
      return {
        hits: hits?.map(({ id, similarity }) => ({ id, similarity: similarityOf(similarity, calibration) })),
        embedded,
        readsOnlyLatin,
        degraded: degraded || !hits,
      };
    };
  }

  private async embed(query: Query): Promise<QueryVector | undefined> {
    const { active } = this.keeper;
    const embedded = await this.embedForOpenIndexes(query);
    const hasSwitched = this.keeper.active && this.keeper.active !== active;
    return embedded && hasSwitched ? this.embedForOpenIndexes(query) : embedded;
  }

  private async embedForOpenIndexes({ text }: Query): Promise<QueryVector | undefined> {
    const answer = await this.calls
      .ask(
        embedTexts,
        {
          texts: [text],
          role: 'query',
          priority: 'interactive',
          model: 'recall',
          calibrates: true,
          indexed_models: this.keeper.models,
        },
        { deadlineMs: EMBEDDING_DEADLINE_MS },
      )
      .catch(unlessOutage);
    const vector = answer?.vectors[0];
    return vector ? { ...answer, vector: decodeVector(vector) } : undefined;
  }

  private async isFullyEmbedded(synced: SyncedIndex): Promise<boolean> {
    if (this.fullyEmbedded !== synced) {
      const described = await this.calls.ask(describeRecallModel, {}).catch(unlessOutage);
      if (described?.model === synced.model && !described.rebuilding) this.fullyEmbedded = synced;
    }
    return this.fullyEmbedded === synced;
  }
}
