import { Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { isOutage, Log, Settings, type Env } from '#platform';
import { Inference } from '../inference/inference.js';
import type { Role } from '../runners/embedder.js';
import {
  embeddingSettings,
  endpointOf,
  sourceOf,
  type EmbeddingSettings,
  type ModelSource,
} from '../settings.js';
import {
  CHOOSING_MODEL,
  JUDGING_MODEL,
  QUERY_MODEL,
  READING_MODEL,
  RERANKING_MODEL,
  SMALL_RERANKING_MODEL,
} from '../store/built-in-models.js';
import { ModelStore, type StoredModel } from '../store/model-store.js';
import { FIXES } from './absence.js';
import { openAiEmbeddings } from './openai-embeddings.js';
import { ModelSlot, type Wanted } from './model-slot.js';
import { TextEmbedder, type EmbedParts } from './text-embedder.js';

interface RecallSlots {
  passages: ModelSlot<TextEmbedder>;
  /** Only the default recall model has one. While it is absent, the model that it was fitted from stands in. */
  queries?: ModelSlot<TextEmbedder>;
}

/** Makes the slot for a model. */
type Want = <Found, Model>(wanted: Wanted<Found, Model>) => ModelSlot<Model>;

/** The models of this replica, each present or still being tried for. */
@Injectable()
export class Models implements OnModuleInit, OnApplicationShutdown {
  readonly inference: Inference;
  readonly recall: ModelSlot<TextEmbedder>;
  readonly reading: ModelSlot<TextEmbedder>;
  readonly reranking: Record<'small' | 'large', ModelSlot<StoredModel>>;
  readonly judging: ModelSlot<StoredModel>;
  readonly choosing: ModelSlot<StoredModel>;
  readonly source: ModelSource;

  private readonly own: RecallSlots;
  /** The active model, while this replica is set to another. */
  private outgoing: { model: string; slots?: RecallSlots; stopping: AbortController } | undefined;
  private readonly settings: EmbeddingSettings;
  private readonly env: Env;
  private readonly stopping = new AbortController();
  private readonly all: ModelSlot<unknown>[] = [];
  private readonly store: ModelStore;

  constructor(
    settings: Settings,
    private readonly log: Log,
  ) {
    this.inference = new Inference(log);
    this.store = new ModelStore(settings.env, this.stopping.signal);
    this.settings = settings.read(embeddingSettings);
    this.env = settings.env;
    this.source = sourceOf(this.settings);
    this.reading = this.want(this.localEmbedder(READING_MODEL, FIXES.builtIn));
    this.own = this.recallSlots(this.source, (wanted) => this.want(wanted));
    this.recall = this.own.passages;
    this.reranking = { small: this.reranker(SMALL_RERANKING_MODEL), large: this.reranker(RERANKING_MODEL) };
    // The largest two are loaded only while they are in use.
    this.judging = this.local(JUDGING_MODEL, FIXES.builtIn, (model) => model);
    this.choosing = this.local(CHOOSING_MODEL, FIXES.builtIn, (model) => model);
  }

  get areAllPresent(): boolean {
    return this.all.every(({ current }) => current !== undefined) && this.inference.doAllLoad;
  }

  /** Undefined when there is none, or this replica cannot load it. */
  get outgoingEmbedder(): TextEmbedder | undefined {
    const embedder = this.outgoing?.slots?.passages.current;
    return embedder?.model === this.outgoing?.model ? embedder : undefined;
  }

  /** Recall goes by the active model until the switch, because only its index is whole. */
  embedderFor(job: 'recall' | 'reading', role: Role, indexedModels?: string[]): TextEmbedder {
    if (job === 'reading') return this.reading.require();
    const outgoing = this.outgoingEmbedder;
    const isOfUse = outgoing && (indexedModels?.includes(outgoing.model) ?? true);
    const { passages, queries } = (isOfUse ? this.outgoing?.slots : undefined) ?? this.own;
    return (role === 'query' ? queries?.current : undefined) ?? passages.require();
  }

  /** Loads the model that this replica's own is to replace, if it can, or lets go of it. */
  async keepOutgoing(active: { model: string; source: ModelSource | null } | undefined): Promise<void> {
    if (active?.model === this.outgoing?.model) return;
    this.outgoing?.stopping.abort();
    this.outgoing = undefined;
    if (!active) return;
    const { model } = active;
    // Release 0.1.0 recorded no source.
    const source = active.source ?? (model === READING_MODEL ? { name: model } : undefined);
    const isInReach = source && (!source.endpoint || source.endpoint === endpointOf(this.settings));
    const stopping = new AbortController();
    const starts: Promise<void>[] = [];
    const want: Want = (wanted) => {
      const slot = new ModelSlot(wanted, this.log, stopping.signal);
      starts.push(slot.start());
      return slot;
    };
    this.outgoing = { model, stopping, slots: isInReach ? this.recallSlots(source, want) : undefined };
    await Promise.all(starts);
  }

  async onModuleInit(): Promise<void> {
    await Promise.all(this.all.map((slot) => slot.start()));
  }

  onApplicationShutdown(): void {
    this.stopping.abort();
    this.outgoing?.stopping.abort();
    this.inference.close();
  }

  private recallSlots({ name, endpoint }: ModelSource, want: Want): RecallSlots {
    if (endpoint) return { passages: this.remoteEmbedder(name, want) };
    if (name !== READING_MODEL) return { passages: want(this.localEmbedder(name, FIXES.chosen)) };
    return { passages: this.reading, queries: this.queryEmbedder(want) };
  }

  private queryEmbedder(want: Want): ModelSlot<TextEmbedder> {
    return want({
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

  private remoteEmbedder(name: string, want: Want): ModelSlot<TextEmbedder> {
    const find = async () => {
      const embedParts = await openAiEmbeddings({ ...this.settings, VOUCH_EMBEDDING_MODEL: name }, this.env);
      const watched: EmbedParts = (...request) =>
        embedParts(...request).catch((error: unknown) => {
          if (isOutage(error)) slot.lose();
          throw error;
        });
      return TextEmbedder.probe(watched, (dimensions) => `openai:${name}:${dimensions}`);
    };
    const slot: ModelSlot<TextEmbedder> = want({
      name,
      fix: FIXES.openai,
      find,
      load: (embedder) => embedder,
    });
    return slot;
  }

  private localEmbedder(name: string, fix: string): Wanted<StoredModel, TextEmbedder> {
    const load = (model: StoredModel) =>
      TextEmbedder.probe(
        (...request) => this.inference.embed(model, ...request),
        () => model.id,
      );
    return { name, fix, find: () => this.store.get(name), load };
  }

  private reranker(name: string): ModelSlot<StoredModel> {
    return this.local(name, FIXES.builtIn, async (model) => {
      await this.inference.rerank(model, '', []);
      return model;
    });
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
