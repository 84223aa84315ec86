import { isOutage } from '#platform';

const MOST_IN_A_GROUP = 200;

interface Waiting<Item> {
  items: Item[];
  resolve: () => void;
  reject: (error: unknown) => void;
}

/** What arrives during one commit shares the next. Nobody waits for company, and nobody returns before their commit. */
export class GroupCommit<Item> {
  private readonly waiting: Waiting<Item>[] = [];
  private isCommitting = false;

  constructor(private readonly commit: (items: Item[]) => Promise<void>) {}

  add(items: Item[]): Promise<void> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ items, resolve, reject });
      if (!this.isCommitting) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    this.isCommitting = true;
    while (this.waiting.length > 0) await this.settle(this.waiting.splice(0, MOST_IN_A_GROUP));
    this.isCommitting = false;
  }

  private async settle(group: Waiting<Item>[]): Promise<void> {
    try {
      await this.commit(group.flatMap(({ items }) => items));
      for (const { resolve } of group) resolve();
    } catch (error) {
      // One member's fault must not fail the others.
      if (group.length > 1 && !isOutage(error)) for (const member of group) await this.settle([member]);
      else for (const { reject } of group) reject(error);
    }
  }
}
