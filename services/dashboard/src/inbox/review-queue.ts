import type { Problem, Review } from '#contracts';

export const UNDO_MS = 5000;
const LARGEST_BATCH = 100;

type Failure = Pick<Problem, 'code' | 'detail'>;

export interface ReviewSink {
  /** Answers each review with its failure, if it had one. */
  send(reviews: Review[], leaving: boolean): Promise<(Failure | undefined)[]>;
  failed(failures: Failure[]): void;
}

export interface ReviewState {
  /** Proposals that are out of the inbox as far as this page knows. */
  decided: ReadonlySet<string>;
  /** Rejections that can still be undone, the latest last. */
  held: readonly string[][];
}

/**
 * Takes decisions at typing speed. A proposal leaves the inbox at once and comes back if its review fails.
 * A rejection erases the text for good, so it is held for a few seconds first.
 */
export class ReviewQueue {
  private state: ReviewState = { decided: new Set(), held: [] };
  private readonly listeners = new Set<() => void>();
  private readonly underWay = new Set<Promise<void>>();

  constructor(private readonly sink: ReviewSink) {}

  readonly snapshot = () => this.state;

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  approve(approvals: Omit<Review, 'decision'>[]) {
    this.markDecided(approvals.map(({ id }) => id));
    this.send(approvals.map((approval) => ({ ...approval, decision: 'approve' })));
  }

  reject(ids: string[]) {
    this.markDecided(ids);
    this.update({ held: [...this.state.held, ids] });
    setTimeout(() => this.release(ids), UNDO_MS);
  }

  /** Takes back the latest rejection that has not been sent, and answers with its proposals. */
  undo(): string[] {
    const ids = this.state.held.at(-1) ?? [];
    this.update({ held: this.state.held.slice(0, -1) });
    this.bringBack(ids);
    return ids;
  }

  /** Sends what is held without waiting for its time, before a sign-out or as the page closes. */
  async flush() {
    for (const ids of this.state.held) this.release(ids, true);
    await Promise.all(this.underWay);
  }

  markDecided(ids: string[]) {
    this.update({ decided: new Set([...this.state.decided, ...ids]) });
  }

  private release(ids: string[], leaving = false) {
    if (!this.state.held.includes(ids)) return;
    this.update({ held: this.state.held.filter((held) => held !== ids) });
    this.send(
      ids.map((id) => ({ id, decision: 'reject' })),
      leaving,
    );
  }

  private send(reviews: Review[], leaving = false) {
    for (let start = 0; start < reviews.length; start += LARGEST_BATCH) {
      const sending = this.sendBatch(reviews.slice(start, start + LARGEST_BATCH), leaving);
      this.underWay.add(sending);
      void sending.finally(() => this.underWay.delete(sending));
    }
  }

  private async sendBatch(batch: Review[], leaving: boolean) {
    const outcomes: (Failure | undefined)[] = await this.sink
      .send(batch, leaving)
      .catch((error: Error) => batch.map((): Failure => ({ code: 'unavailable', detail: error.message })));
    const failures = outcomes.filter((outcome) => outcome !== undefined);
    if (failures.length === 0) return;
    this.bringBack(batch.filter((_, index) => outcomes[index]).map(({ id }) => id));
    this.sink.failed(failures);
  }

  private bringBack(ids: string[]) {
    const decided = new Set(this.state.decided);
    for (const id of ids) decided.delete(id);
    this.update({ decided });
  }

  private update(change: Partial<ReviewState>) {
    this.state = { ...this.state, ...change };
    for (const listener of this.listeners) listener();
  }
}
