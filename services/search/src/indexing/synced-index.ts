import { NIL } from 'uuid';
import type { VectorIndex } from '../dense/vector-index.js';
import type { StoredVectors } from './stored-vectors.js';

const PAGE = 250;

/** Copies one model's stored vectors into its index. */
export class SyncedIndex {
  constructor(
    readonly model: string,
    readonly index: VectorIndex,
    private readonly stored: StoredVectors,
  ) {}

  /** Makes these entries what the record says now, so the order of events does not matter. */
  async update(ids: string[]): Promise<void> {
    while (ids.length > 0) {
      const entries = await this.stored.entriesOf(this.model, ids);
      const written = new Map(entries.map(({ id, stamp }) => [id, stamp]));
      await this.index.upsert(entries);
      await this.index.remove(ids.filter((id) => !written.has(id)));
      // If the record moved on meanwhile, this write may have overtaken a newer one.
      const stamps = await this.stored.stampsOf(this.model, ids);
      ids = ids.filter((id) => stamps.get(id) !== written.get(id));
    }
  }

  /** How many entries the index lacks, up to a stamp, that a backlog does not explain. Negative for too many. */
  async shortfall(upToStamp: number): Promise<number> {
    const inTransit = await this.stored.inTransit();
    const lacking = (await this.stored.count(this.model, upToStamp)) - (await this.index.count(upToStamp));
    return Math.sign(lacking) * Math.max(0, Math.abs(lacking) - inTransit) || 0;
  }

  /** Compares entry by entry, in both directions, and yields after each page. */
  async *repair(): AsyncGenerator<void> {
    for await (const ids of this.index.ids()) yield await this.updateDiffering(ids);
    for (let after: string | undefined = NIL; after;) {
      const ids: string[] = await this.stored.idsAfter(this.model, after, PAGE);
      yield await this.updateDiffering(ids);
      after = ids[PAGE - 1];
    }
  }

  private async updateDiffering(ids: string[]): Promise<void> {
    if (ids.length === 0) return;
    const [wanted, present] = await Promise.all([
      this.stored.stampsOf(this.model, ids),
      this.index.stampsOf(ids),
    ]);
    await this.update(ids.filter((id) => wanted.get(id) !== present.get(id)));
  }
}
