import { createHash } from 'node:crypto';

/** The same choices for the same seed, so that a run can be repeated. */
export class Random {
  private drawn = 0;

  constructor(private readonly seed: string) {}

  below(limit: number): number {
    return createHash('sha256').update(`${this.seed} ${this.drawn++}`).digest().readUInt32BE() % limit;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.below(left.length), 1));
  }
}
