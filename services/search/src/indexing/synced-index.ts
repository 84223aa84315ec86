import { randomUUID } from 'node:crypto';
import { NIL } from 'uuid';
import { PermanentFailure } from '#platform';
import type { VectorIndex } from '../dense/vector-index.js';
import type { StoredVectors } from './stored-vectors.js';

export const PAGE = 500;

/** Copies one model's stored vectors into its index. */
export class SyncedIndex {
  /** The entries that the index refused during a repair, each with the stamp that it refused and its reason. */
  readonly refused = new Map<string, { stamp: number | undefined; error: PermanentFailure }>();

  private checkedUpTo: string = randomUUID();
  private indexed: AsyncIterator<string[], unknown> | undefined;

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

  /** How many entries are lost from the next page of the record. Checks go round it, so each costs the same. */
  async check(): Promise<number> {
    const rest = await this.stored.idsAfter(this.model, this.checkedUpTo, PAGE);
    const first = rest.length < PAGE ? await this.stored.idsAfter(this.model, NIL, PAGE - rest.length) : [];
    const ids = [...new Set([...rest, ...first])];
    this.checkedUpTo = ids.at(-1) ?? NIL;
    return this.lostAmong([...(await this.differing(ids)).keys()]);
  }

  /** Removes from the next page of the index what the record no longer has. */
  async prune(): Promise<void> {
    this.indexed ??= this.indexPages();
    const page = await this.indexed.next();
    if (page.done) this.indexed = undefined;
    else await this.mend(await this.differing(page.value));
    const refused = [...this.refused].slice(0, PAGE);
    for (const [id] of refused) this.refused.delete(id);
    const { wanted, present } = await this.stampsOf(refused.map(([id]) => id));
    for (const [id, refusal] of refused) {
      if (wanted.get(id) !== present.get(id)) this.refused.set(id, refusal);
    }
  }

  /** Compares entry by entry, in both directions. For each page it yields how many were lost, then mends it. */
  async *repair(): AsyncGenerator<number> {
    for (let after: string | undefined = NIL; after;) {
      const ids: string[] = await this.stored.idsAfter(this.model, after, PAGE);
      const differing = await this.differing(ids);
      yield await this.lostAmong([...differing.keys()]);
      await this.mend(differing);
      after = ids[PAGE - 1];
    }
    for await (const ids of this.index.ids()) {
      await this.mend(await this.differing(ids));
      yield 0;
    }
  }

  private async *indexPages(): AsyncGenerator<string[]> {
    yield* this.index.ids();
  }

  private async stampsOf(ids: string[]) {
    const none = new Map<string, number>();
    const [wanted, present] =
      ids.length > 0
        ? await Promise.all([this.stored.stampsOf(this.model, ids), this.index.stampsOf(ids)])
        : [none, none];
    return { wanted, present };
  }

  /** With the stamp that each should have. An entry that was refused counts again only once it has changed. */
  private async differing(ids: string[]): Promise<Map<string, number | undefined>> {
    const { wanted, present } = await this.stampsOf(ids);
    const isRefused = (id: string) => this.refused.has(id) && this.refused.get(id)?.stamp === wanted.get(id);
    const differing = ids.filter((id) => wanted.get(id) !== present.get(id) && !isRefused(id));
    return new Map(differing.map((id) => [id, wanted.get(id)]));
  }

  /** Those that no backlog explains. The index is read after the outboxes, since an event may just have ended. */
  private async lostAmong(ids: string[]): Promise<number> {
    if (ids.length === 0) return 0;
    const before = await this.stored.stampsOf(this.model, ids);
    const inTransit = await this.stored.inTransit(ids);
    const still = await this.differing(ids.filter((id) => before.has(id) && !inTransit.has(id)));
    return [...still].filter(([id, stamp]) => stamp === before.get(id)).length;
  }

  /** An entry that the index refuses must not hold back its page. */
  private async mend(stamps: Map<string, number | undefined>): Promise<void> {
    try {
      await this.update([...stamps.keys()]);
    } catch (error) {
      if (!(error instanceof PermanentFailure)) throw error;
      for (const [id, stamp] of stamps) {
        if (stamps.size === 1) this.refused.set(id, { stamp, error });
        else await this.mend(new Map([[id, stamp]]));
      }
    }
  }
}
