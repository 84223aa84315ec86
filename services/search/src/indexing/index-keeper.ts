import { setTimeout as pause } from 'node:timers/promises';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Conditions } from '#bus';
import { Chores, KeyedHasher, Log, nameError, Settings } from '#platform';
import { installationOf } from '../dense/collection-names.js';
import { EmbeddedStore } from '../dense/embedded-index.js';
import type { IndexStore } from '../dense/vector-index.js';
import { searchSettings } from '../settings.js';
import { SyncedIndex } from './synced-index.js';
import { StoredVectors } from './stored-vectors.js';

const TICK_MS = 1000;
const LEAST_CHECK_PAUSE_MS = 3000;
/** The pause between checks, in multiples of a check's own time, so that a large index is counted less often. */
const CHECK_PAUSE_FACTOR = 50;
const START_WAIT_MS = 1500;

/** `empty`: nothing is embedded yet. `rebuilding`: entries are missing. `failing`: the index does not answer. */
export type IndexState = 'empty' | 'whole' | 'rebuilding' | 'failing';

/** Keeps the index of the model in use open and whole: it loads it, notices lost entries and repairs them. */
@Injectable()
export class IndexKeeper implements OnApplicationBootstrap {
  state: IndexState = 'rebuilding';
  synced: SyncedIndex | undefined;

  private store: IndexStore = new EmbeddedStore();
  private opening: Promise<unknown> = Promise.resolve();
  private repair: AsyncGenerator<void> | undefined;
  private nextCheck = 0;
  /** Vectors up to this stamp have had a whole pause to arrive, so one that is absent is lost. */
  private settledStamp = 0;

  constructor(
    private readonly stored: StoredVectors,
    private readonly settings: Settings,
    private readonly hasher: KeyedHasher,
    private readonly chores: Chores,
    private readonly log: Log,
    conditions: Conditions,
  ) {
    conditions.add(() => ({
      state: this.state === 'failing' ? 'degraded' : 'up',
      pending: this.state === 'rebuilding' ? 1 : 0,
    }));
  }

  get isSound(): boolean {
    return this.state === 'whole' || this.state === 'empty';
  }

  async onApplicationBootstrap(): Promise<void> {
    const { QDRANT_URL: url, QDRANT_API_KEY: apiKey } = this.settings.read(searchSettings);
    if (url) {
      if (apiKey && url.startsWith('http:')) this.log.warn('QDRANT_API_KEY is sent without TLS');
      const { QdrantStore } = await import('../dense/qdrant-index.js');
      this.store = new QdrantStore({ url, apiKey, installation: installationOf(this.hasher) });
    }
    this.chores.every(TICK_MS, 'index upkeep', () => this.watching(() => this.tend()));
    // A small index loads in this time, so its first answers after a restart are not degraded.
    const deadline = Date.now() + START_WAIT_MS;
    while (this.state === 'rebuilding' && Date.now() < deadline) await pause(10);
  }

  update(ids: string[]): Promise<void> {
    return this.watching(async () => (await this.open())?.update(ids));
  }

  /** After any failure the index is opened and compared afresh: it may come back without its entries. */
  async watching<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      if (this.state !== 'failing') this.log.warn('The index is out of use', { cause: nameError(error) });
      this.state = 'failing';
      this.synced = undefined;
      throw error;
    }
  }

  /** One step of upkeep. True when there is more to do at once. */
  private async tend(): Promise<boolean> {
    const synced = await this.open();
    if (!synced) return false;
    const { repair } = this;
    if (!repair) return Date.now() >= this.nextCheck && this.check(synced);
    if (!(await repair.next()).done || repair !== this.repair) return true;
    this.repair = undefined;
    if (this.synced === synced) this.state = 'whole';
    return false;
  }

  private async check(synced: SyncedIndex): Promise<boolean> {
    const started = Date.now();
    const shortfall = await synced.shortfall(this.settledStamp);
    this.settledStamp = (await this.stored.newest())?.stamp ?? this.settledStamp;
    this.nextCheck = Date.now() + Math.max(LEAST_CHECK_PAUSE_MS, CHECK_PAUSE_FACTOR * (Date.now() - started));
    if (shortfall === 0 || this.synced !== synced) return false;
    if (shortfall > 0) {
      this.log.warn('The index has lost entries; repairing it', { missing: shortfall });
      this.state = 'rebuilding';
    }
    this.repair = synced.repair();
    return true;
  }

  /** One at a time, so that two callers do not open two indexes. */
  private open(): Promise<SyncedIndex | undefined> {
    const opened = this.opening.then(() => this.openNewest());
    this.opening = opened.catch(() => undefined);
    return opened;
  }

  private async openNewest(): Promise<SyncedIndex | undefined> {
    const newest = await this.stored.newest();
    if (this.synced && this.synced.model === newest?.model) return this.synced;
    if (!newest) {
      await this.store.dropAll();
      this.synced = undefined;
      this.state = 'empty';
      return undefined;
    }
    const synced = new SyncedIndex(newest.model, await this.store.open(newest), this.stored);
    const isWhole = this.state === 'empty' || (await synced.shortfall(newest.stamp)) <= 0;
    this.state = isWhole ? 'whole' : 'rebuilding';
    this.synced = synced;
    this.repair = synced.repair();
    return synced;
  }
}
