import { isOutage } from './database/outage.js';
import type { DiskWatch } from './disk-watch.js';
import type { Log } from './log.js';

export interface Chore {
  /** Runs it now, or again as soon as the current run ends. */
  wake(): void;
}

/** Background loops that survive their own failures and end with the service. */
export class Chores {
  private stopping = false;
  private readonly loops: Promise<void>[] = [];
  private readonly chores: Chore[] = [];

  constructor(
    private readonly log: Log,
    private readonly disk: DiskWatch,
  ) {}

  /** Runs `work` now and then after each pause. It skips the pause by returning true: "there is more". */
  every(pauseMs: number, name: string, work: () => Promise<unknown>): Chore {
    let woken = false;
    let endPause: (() => void) | undefined;
    const loop = async () => {
      while (!this.stopping) {
        woken = false;
        const more = await work().catch((error: unknown) => this.report(name, error));
        if (more === true || woken || this.stopping) continue;
        await new Promise<void>((resolve) => {
          const timer = setTimeout(resolve, pauseMs);
          endPause = () => {
            clearTimeout(timer);
            resolve();
          };
        });
      }
    };
    const chore = {
      wake() {
        woken = true;
        endPause?.();
      },
    };
    this.loops.push(loop());
    this.chores.push(chore);
    return chore;
  }

  async stop(): Promise<void> {
    this.stopping = true;
    for (const chore of this.chores) chore.wake();
    await Promise.all(this.loops);
  }

  private report(chore: string, error: unknown): void {
    if (this.disk.notice(error)) return;
    if (isOutage(error)) this.log.debug('A chore is waiting out an outage', { chore });
    else this.log.error('A chore failed and will run again', error, { chore });
  }
}
