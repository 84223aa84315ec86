import type { Log } from '#platform';
import type { Finding } from './election.js';
import type { SyncedIndex } from './synced-index.js';

const LEAST_CHECK_PAUSE_MS = 3000;
/** The pause between checks, in multiples of a check's own time, so that a busy machine checks less often. */
const CHECK_PAUSE_FACTOR = 20;

/** The elected replica's care of the open indexes: one whole comparison, then a page every few seconds. */
export class Upkeep {
  private repair: AsyncGenerator<number> | undefined;
  private nextCheck = 0;

  private constructor(
    readonly indexes: SyncedIndex[],
    private hasLoss: boolean,
    private readonly log: Log,
  ) {
    this.repair = this.repairAll();
  }

  /** `wasRebuilding` is the last keeper's word, because one page may miss what an unfinished repair left. */
  static async begin(indexes: SyncedIndex[], wasRebuilding: boolean, log: Log): Promise<Upkeep> {
    return new Upkeep(indexes, wasRebuilding || (await lostFrom(indexes)) > 0, log);
  }

  get finding(): Finding {
    if (this.hasLoss) return 'rebuilding';
    return this.indexes.some(({ refused }) => refused.size > 0) ? 'lacking' : 'whole';
  }

  /** True when there is more to do at once. `tidy` goes with each check. */
  async step(tidy: () => Promise<void>): Promise<boolean> {
    if (this.repair) return this.repairPage(this.repair);
    if (Date.now() < this.nextCheck) return false;
    const started = Date.now();
    this.noteLoss(await lostFrom(this.indexes));
    if (this.hasLoss) this.repair = this.repairAll();
    else for (const synced of this.indexes) await synced.prune();
    await tidy();
    this.nextCheck = Date.now() + Math.max(LEAST_CHECK_PAUSE_MS, CHECK_PAUSE_FACTOR * (Date.now() - started));
    return this.hasLoss;
  }

  private async repairPage(repair: AsyncGenerator<number>): Promise<boolean> {
    const page = await repair.next();
    if (!page.done) {
      this.noteLoss(page.value);
      return true;
    }
    this.repair = undefined;
    this.hasLoss = false;
    for (const { refused } of this.indexes) {
      for (const [memory_id, { error }] of [...refused].slice(0, 1)) {
        this.log.error('The index refuses entries', error, { memory_id, entries: refused.size });
      }
    }
    return false;
  }

  private noteLoss(missing: number): void {
    if (missing === 0 || this.hasLoss) return;
    this.log.warn('The index has lost entries; repairing it', { missing });
    this.hasLoss = true;
  }

  private async *repairAll(): AsyncGenerator<number> {
    for (const synced of this.indexes) yield* synced.repair();
  }
}

async function lostFrom(indexes: SyncedIndex[]): Promise<number> {
  let lost = 0;
  for (const synced of indexes) lost += await synced.check();
  return lost;
}
