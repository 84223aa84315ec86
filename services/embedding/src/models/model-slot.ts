import { setTimeout as pause } from 'node:timers/promises';
import { VouchError } from '#contracts';
import type { Log } from '#platform';
import { explainAbsence } from './absence.js';

export interface Wanted<Found, Model> {
  name: string;
  fix: string;
  /** May need the network, so starting does not wait long for it. */
  find(): Promise<Found>;
  load(found: Found): Promise<Model> | Model;
}

const START_WAIT_MS = 3000;
const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 30_000;

/** A model that may be absent, and is tried for until it is there. */
export class ModelSlot<Model> {
  current: Model | undefined;
  /** Stays when the model is lost. */
  latest: Model | undefined;
  private lastProblem: string | undefined;

  constructor(
    private readonly wanted: Wanted<unknown, Model>,
    private readonly log: Log,
    private readonly stopped: AbortSignal,
  ) {}

  /** Resolves when the model is ready, has failed once, or turns out to need a download. */
  async start(): Promise<void> {
    const finding = this.wanted.find();
    const first = this.attempt(finding);
    void first.then(() => this.keepTrying());
    const isAtHand = await Promise.race([
      finding.then(() => true).catch(() => true),
      pause(START_WAIT_MS, false, { ref: false }),
    ]);
    if (isAtHand) await first;
  }

  require(): Model {
    if (this.current) return this.current;
    throw new VouchError('unavailable', 'A model is not available yet. The embedding log says why.');
  }

  /** After this, callers fail at once rather than each waiting for a timeout. */
  lose(): void {
    if (!this.current) return;
    this.current = undefined;
    void this.keepTrying();
  }

  private async keepTrying(): Promise<void> {
    let delay = FIRST_RETRY_MS;
    while (!this.current) {
      await pause(delay, undefined, { signal: this.stopped }).catch(() => undefined);
      if (this.stopped.aborted) return;
      const began = Date.now();
      await this.attempt(this.wanted.find());
      // A long download that ends in failure, on a full disk say, must not run back to back.
      delay = Math.max(Math.min(delay * 1.5, LONGEST_RETRY_MS), 2 * (Date.now() - began));
    }
  }

  private async attempt(finding: Promise<unknown>): Promise<void> {
    const { name, fix } = this.wanted;
    try {
      this.current = this.latest = await this.wanted.load(await finding);
      if (this.lastProblem) this.log.info('A model is available now', { model: name });
      this.lastProblem = undefined;
    } catch (error) {
      const problem = explainAbsence(name, error, fix);
      if (problem !== this.lastProblem && !this.stopped.aborted) {
        this.log.warn('Running without a model, and trying again', { model: name, problem });
      }
      this.lastProblem = problem;
    }
  }
}
