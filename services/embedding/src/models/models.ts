import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { isOutage, Log, Settings } from '#platform';
import { Inference } from '../inference/inference.js';
import { embeddingSettings, recallModelOf, type EmbeddingSettings } from '../settings.js';
import {
  ENTAILMENT_MODEL,
  ModelStore,
  READING_MODEL,
  RERANKING_MODEL,
  type StoredModel,
} from '../store/model-store.js';
import { FIXES } from './absence.js';
import { openAiEmbeddings } from './openai-embeddings.js';
import { ModelSlot, type Wanted } from './model-slot.js';
import { TextEmbedder, type EmbedParts } from './text-embedder.js';

/** The models of this replica, each present or still being tried for. */
@Injectable()
export class Models implements OnModuleInit, OnApplicationShutdown {
  readonly inference = new Inference();
  readonly recall: ModelSlot<TextEmbedder>;
  readonly reading: ModelSlot<TextEmbedder>;
  readonly reranking: ModelSlot<StoredModel>;
  readonly entailment: ModelSlot<StoredModel>;

  private readonly stopping = new AbortController();
  private readonly all: ModelSlot<unknown>[] = [];
  private readonly store: ModelStore;

  constructor(
    settings: Settings,
    private readonly log: Log,
  ) {
    this.store = new ModelStore(settings.env, this.stopping.signal);
    this.reading = this.localEmbedder(READING_MODEL, FIXES.builtIn);
    this.recall = this.recallEmbedder(settings.read(embeddingSettings));
    this.reranking = this.local(RERANKING_MODEL, FIXES.builtIn, async (model) => {
      await this.inference.rerank(model, '', []);
      return model;
    });
    // The largest by far, so it is loaded only while it is in use.
    this.entailment = this.local(ENTAILMENT_MODEL, FIXES.builtIn, (model) => model);
  }

  get areAllPresent(): boolean {
    return this.all.every(({ current }) => current !== undefined);
  }

  async onModuleInit(): Promise<void> {
    await Promise.all(this.all.map((slot) => slot.start()));
  }

  onApplicationShutdown(): void {
    this.stopping.abort();
    this.inference.close();
  }

  private recallEmbedder(settings: EmbeddingSettings): ModelSlot<TextEmbedder> {
    if (settings.VOUCH_EMBEDDING_PROVIDER === 'openai') return this.remoteEmbedder(settings);
    const name = recallModelOf(settings);
    return name === READING_MODEL ? this.reading : this.localEmbedder(name, FIXES.chosen);
  }

  private remoteEmbedder(settings: EmbeddingSettings): ModelSlot<TextEmbedder> {
    const name = recallModelOf(settings);
    const find = async () => {
      const embedParts = await openAiEmbeddings(settings);
      const watched: EmbedParts = (...request) =>
        embedParts(...request).catch((error: unknown) => {
          if (isOutage(error)) this.recall.lose();
          throw error;
        });
      return TextEmbedder.probe(watched, (dimensions) => `openai:${name}:${dimensions}`);
    };
    return this.want({ name, fix: FIXES.openai, find, load: (embedder) => embedder });
  }

  private localEmbedder(name: string, fix: string): ModelSlot<TextEmbedder> {
    return this.local(name, fix, (model) =>
      TextEmbedder.probe(
        (...request) => this.inference.embed(model, ...request),
        () => model.id,
      ),
    );
  }

  private local<Model>(name: string, fix: string, load: (model: StoredModel) => Promise<Model> | Model) {
    return this.want({ name, fix, find: () => this.store.get(name), load });
  }

  private want<Found, Model>(wanted: Wanted<Found, Model>): ModelSlot<Model> {
    const slot = new ModelSlot<Model>(wanted, this.log, this.stopping.signal);
    this.all.push(slot);
    return slot;
  }
}
