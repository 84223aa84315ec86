import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { isOutage, Log, Settings, type Env } from '#platform';
import { Inference } from '../inference/inference.js';
import type { Role } from '../runners/embedder.js';
import { embeddingSettings, recallModelOf, type EmbeddingSettings } from '../settings.js';
import {
  CHOOSING_MODEL,
  JUDGING_MODEL,
  QUERY_MODEL,
  READING_MODEL,
  RERANKING_MODEL,
} from '../store/built-in-models.js';
import { ModelStore, type StoredModel } from '../store/model-store.js';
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
  readonly judging: ModelSlot<StoredModel>;
  readonly choosing: ModelSlot<StoredModel>;

  /** Only the default recall model has one. */
  private readonly queries: ModelSlot<TextEmbedder> | undefined;
  private readonly stopping = new AbortController();
  private readonly all: ModelSlot<unknown>[] = [];
  private readonly store: ModelStore;

  constructor(
    settings: Settings,
    private readonly log: Log,
  ) {
    this.store = new ModelStore(settings.env, this.stopping.signal);
    this.reading = this.localEmbedder(READING_MODEL, FIXES.builtIn);
    this.recall = this.recallEmbedder(settings.read(embeddingSettings), settings.env);
    this.queries = this.recall === this.reading ? this.queryEmbedder() : undefined;
    this.reranking = this.local(RERANKING_MODEL, FIXES.builtIn, async (model) => {
      await this.inference.rerank(model, '', []);
      return model;
    });
    // The largest two are loaded only while they are in use.
    this.judging = this.local(JUDGING_MODEL, FIXES.builtIn, (model) => model);
    this.choosing = this.local(CHOOSING_MODEL, FIXES.builtIn, (model) => model);
  }

  get areAllPresent(): boolean {
    return this.all.every(({ current }) => current !== undefined);
  }

  /** While the query model is absent, the model that it was fitted from stands in. */
  embedderFor(job: 'recall' | 'reading', role: Role): TextEmbedder {
    const fitted = job === 'recall' && role === 'query' ? this.queries?.current : undefined;
    return fitted ?? this[job].require();
  }

  async onModuleInit(): Promise<void> {
    await Promise.all(this.all.map((slot) => slot.start()));
  }

  onApplicationShutdown(): void {
    this.stopping.abort();
    this.inference.close();
  }

  private recallEmbedder(settings: EmbeddingSettings, env: Env): ModelSlot<TextEmbedder> {
    if (settings.VOUCH_EMBEDDING_PROVIDER === 'openai') return this.remoteEmbedder(settings, env);
    const name = recallModelOf(settings);
    return name === READING_MODEL ? this.reading : this.localEmbedder(name, FIXES.chosen);
  }

  private queryEmbedder(): ModelSlot<TextEmbedder> {
    return this.want({
      name: QUERY_MODEL,
      fix: FIXES.builtIn,
      find: async () => ({
        query: await this.store.get(QUERY_MODEL),
        passage: await this.store.get(READING_MODEL),
      }),
      load: (byRole) =>
        TextEmbedder.probe(
          (parts, role, priority) => this.inference.embed(byRole[role], parts, role, priority),
          () => byRole.passage.id,
        ),
    });
  }

  private remoteEmbedder(settings: EmbeddingSettings, env: Env): ModelSlot<TextEmbedder> {
    const name = recallModelOf(settings);
    const find = async () => {
      const embedParts = await openAiEmbeddings(settings, env);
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
