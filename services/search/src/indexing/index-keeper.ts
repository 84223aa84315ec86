import { setTimeout as pause } from 'node:timers/promises';
import { Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { Conditions } from '#bus';
import { Chores, Database, KeyedHasher, Log, nameError, PermanentFailure, Settings } from '#platform';
import { installationOf } from '../dense/collection-names.js';
import { EmbeddedStore } from '../dense/embedded-index.js';
import type { IndexStore } from '../dense/vector-index.js';
import { searchSettings } from '../settings.js';
import { Election, type Finding } from './election.js';
import { StoredVectors } from './stored-vectors.js';
import { SyncedIndex } from './synced-index.js';
import { Upkeep } from './upkeep.js';

const TICK_MS = 1000;
const START_WAIT_MS = 1500;

/** `empty`: there is no model yet. `failing`: the index does not answer. */
export type IndexState = Finding | 'empty' | 'failing';

/** Keeps the index of the active model open and whole, and during a change that of the next model beside it. */
@Injectable()
export class IndexKeeper implements OnApplicationBootstrap, OnApplicationShutdown {
  state: IndexState = 'rebuilding';

  /** The active model's comes first. A change makes a new list. */
  private indexes: SyncedIndex[] = [];
  private store: IndexStore = new EmbeddedStore();
  /** An embedded index is this replica's own, so it needs none. */
  private election: Election | undefined;
  private upkeep: Upkeep | undefined;
  private opening: Promise<unknown> = Promise.resolve();
  private tending: Promise<unknown> | undefined;
  private isStopping = false;

  constructor(
    private readonly stored: StoredVectors,
    private readonly database: Database,
    private readonly settings: Settings,
    private readonly hasher: KeyedHasher,
    private readonly chores: Chores,
    private readonly log: Log,
    conditions: Conditions,
  ) {
    conditions.add(() => ({
      state: this.state === 'failing' || this.state === 'lacking' ? 'degraded' : 'up',
      pending: this.state === 'rebuilding' || this.isChangingModel ? 1 : 0,
    }));
  }

  get isSound(): boolean {
    return this.state !== 'rebuilding' && this.state !== 'failing';
  }

  get isChangingModel(): boolean {
    return this.indexes.length > 1;
  }

  get active(): SyncedIndex | undefined {
    return this.indexes[0];
  }

  get models(): string[] {
    return this.indexes.map(({ model }) => model);
  }

  indexOf(model: string | undefined): SyncedIndex | undefined {
    return this.indexes.find((synced) => synced.model === model);
  }

  async onApplicationBootstrap(): Promise<void> {
    const { QDRANT_URL: url, QDRANT_API_KEY: apiKey } = this.settings.read(searchSettings);
    if (url) {
      if (apiKey && url.startsWith('http:')) this.log.warn('QDRANT_API_KEY is sent without TLS');
      const { QdrantStore } = await import('../dense/qdrant-index.js');
      this.store = new QdrantStore({ url, apiKey, installation: installationOf(this.hasher) });
      this.election = new Election(this.database);
    }
    this.chores.every(TICK_MS, 'index upkeep', () => (this.tending = this.tend()));
    // A small index loads in this time, so its first answers after a restart are not degraded.
    const deadline = Date.now() + START_WAIT_MS;
    while (this.state === 'rebuilding' && Date.now() < deadline) await pause(10);
  }

  async onApplicationShutdown(): Promise<void> {
    this.isStopping = true;
    await this.tending?.catch(() => undefined);
    await this.election?.resign().catch(() => undefined);
  }

  update(ids: string[]): Promise<void> {
    return this.watching(async () => {
      for (const synced of await this.open()) await synced.update(ids);
    });
  }

  /** A refusal is the request's own failure, and says nothing of the index. */
  async watching<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof PermanentFailure)) this.close(error);
      throw error;
    }
  }

  /** The index is then opened and compared afresh: it may come back without its entries. */
  private close(error: unknown): void {
    if (this.state !== 'failing') this.log.warn('The index is out of use', { cause: nameError(error) });
    this.state = 'failing';
    this.indexes = [];
  }

  /** One step of upkeep. True when there is more to do at once. */
  private async tend(): Promise<boolean> {
    if (this.isStopping) return false;
    try {
      const indexes = await this.open();
      if (indexes.length === 0) return false;
      const { finding, hasMore } = await this.lookAfter(indexes);
      if (indexes === this.indexes) this.state = finding;
      return hasMore;
    } catch (error) {
      this.close(error);
      if (error instanceof PermanentFailure) return false;
      throw error;
    }
  }

  private async lookAfter(indexes: SyncedIndex[]): Promise<{ finding: Finding; hasMore: boolean }> {
    const post = await this.election?.stand(this.upkeep?.finding);
    if (post && !post.isElected) {
      this.upkeep = undefined;
      return { finding: post.finding, hasMore: false };
    }
    if (this.upkeep?.indexes !== indexes) {
      if (post && !this.upkeep) this.log.info('This replica looks after the index');
      const wasRebuilding = (post ?? this.upkeep)?.finding === 'rebuilding';
      this.upkeep = await Upkeep.begin(indexes, wasRebuilding, this.log);
      return { finding: this.upkeep.finding, hasMore: true };
    }
    const before = this.upkeep.finding;
    const hasMore = await this.upkeep.step(async () => this.store.keepOnly(await this.stored.spaces()));
    // Other replicas hear of a new finding with the next step.
    return { finding: this.upkeep.finding, hasMore: hasMore || this.upkeep.finding !== before };
  }

  /** One at a time, so that two callers do not open two indexes. */
  private open(): Promise<SyncedIndex[]> {
    const opened = this.opening.then(() => this.openRecorded());
    this.opening = opened.catch(() => undefined);
    return opened;
  }

  private async openRecorded(): Promise<SyncedIndex[]> {
    const spaces = await this.stored.spaces();
    const isOpen = spaces.every(({ model }, place) => this.indexes[place]?.model === model);
    if (spaces.length > 0 && spaces.length === this.indexes.length && isOpen) return this.indexes;
    const indexes = [];
    for (const space of spaces) {
      const known = this.indexOf(space.model);
      indexes.push(known ?? new SyncedIndex(space.model, await this.store.open(space), this.stored));
    }
    if (indexes.length === 0 && this.state !== 'empty') await this.store.keepOnly([]);
    if (indexes.length === 0) this.state = 'empty';
    else if (this.state === 'empty') this.state = 'whole';
    return (this.indexes = indexes);
  }
}
