import { AdaptiveLimit } from './adaptive-limit.js';
import { currentErrand, isPrompt, patienceMs } from './errand.js';
import { FairLine } from './fair-line.js';
import { Pace } from './pace.js';
import { Shares } from './shares.js';

export interface FairQueueOptions {
  atOnce: number;
  /** Further places, each for a workspace that has nothing running. */
  spare: number;
  /** Runs fewer at once while they slow each other down. */
  adapts?: boolean;
  refusal: (workspace: string) => Error;
}

/** Runs a few things at once. Workspaces take turns, no wait outlasts its errand, and overload is refused early. */
export class FairQueue {
  private readonly running = new Shares();
  private readonly waiting = new FairLine<() => void>();
  private readonly pace = new Pace();
  private readonly limit: AdaptiveLimit;

  constructor(private readonly options: FairQueueOptions) {
    this.limit = new AdaptiveLimit(options.atOnce);
  }

  async run<Result>(
    work: () => Promise<Result>,
    workspace = currentErrand().workspaceId ?? '',
    withinMs = patienceMs(),
  ): Promise<Result> {
    if (this.hasRoomFor(workspace)) this.running.add(workspace, 1);
    else await this.turn(workspace, withinMs);
    const [began, among] = [performance.now(), this.running.total];
    const isTypical = this.options.adapts && isPrompt();
    try {
      return await work();
    } finally {
      if (isTypical) this.limit.record(performance.now() - began, among);
      this.running.add(workspace, -1);
      for (let start = this.next(); start; start = this.next()) start();
    }
  }

  private hasRoomFor(workspace: string): boolean {
    const spare = this.running.of(workspace) === 0 ? this.options.spare : 0;
    return this.running.total < this.limit.value + spare;
  }

  private next(): (() => void) | undefined {
    return this.waiting.take((workspace) => this.hasRoomFor(workspace));
  }

  private turn(workspace: string, withinMs: number): Promise<void> {
    const { waiting, pace, options } = this;
    if (!pace.admits(waiting.length, waiting.aheadOf(workspace))) throw options.refusal(workspace);
    const [since, mayBeShed] = [performance.now(), isPrompt()];
    return new Promise((resolve, reject) => {
      const start = () => {
        clearTimeout(timer);
        if (mayBeShed && pace.sheds(performance.now() - since, waiting.lengthOf(workspace)))
          return reject(options.refusal(workspace));
        this.running.add(workspace, 1);
        pace.moved();
        resolve();
      };
      const timer = setTimeout(() => {
        waiting.remove(workspace, start);
        reject(options.refusal(workspace));
      }, withinMs);
      waiting.add(workspace, start);
    });
  }
}
