import { exclude, keepsOut, type Locks } from '../database/locks.js';
import { Pace } from './pace.js';

interface Turn {
  locks: Locks;
  /** Set while it waits. */
  start?: () => void;
  /** Its turn has come here, but another replica shares a lock that it needs alone. */
  isHeldUp?: boolean;
}

export type SetHeldUp = (isHeldUp: boolean) => void;

/** Those who would only share the locks that a held-up turn wants need not wait with it. */
const mayPass = ({ locks }: Turn, other: Turn): boolean =>
  other.isHeldUp === true && !keepsOut(locks, other.locks);

/** The line for one workspace's locks within a replica. Waiting here and not in Postgres takes no connection. */
export class Turns {
  /** Running and waiting, in order of arrival. */
  private readonly turns: Turn[] = [];
  private readonly pace = new Pace();

  constructor(private readonly refusal: () => Error) {}

  get isEmpty(): boolean {
    return this.turns.length === 0;
  }

  async run<Result>(
    locks: Locks,
    withinMs: number,
    work: (setHeldUp: SetHeldUp) => Promise<Result>,
  ): Promise<Result> {
    const turn: Turn = { locks };
    const waiting = this.turns.filter(({ start }) => start);
    this.turns.push(turn);
    try {
      if (!this.mayStart(turn)) {
        const ahead = waiting.filter((other) => exclude(other.locks, locks));
        if (!this.pace.admits(waiting.length, ahead.length)) throw this.refusal();
        await this.wait(turn, withinMs);
      }
      return await work((isHeldUp) => {
        turn.isHeldUp = isHeldUp;
        if (isHeldUp) this.startNext();
      });
    } finally {
      this.turns.splice(this.turns.indexOf(turn), 1);
      this.startNext();
    }
  }

  private startNext(): void {
    for (const next of this.turns) if (next.start && this.mayStart(next)) next.start();
  }

  private wait(turn: Turn, withinMs: number): Promise<void> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(this.refusal()), withinMs);
      turn.start = () => {
        clearTimeout(timer);
        turn.start = undefined;
        this.pace.moved();
        resolve();
      };
    });
  }

  /**
   * A turn passes one that waits only while that is held up by a still earlier one. So a write that waits for a long
   * erasure does not stop those behind it, and they cannot keep it waiting for ever.
   */
  private mayStart(turn: Turn): boolean {
    const clashes = (other: Turn) => other !== turn && exclude(other.locks, turn.locks);
    if (this.turns.some((other) => !other.start && clashes(other) && !mayPass(turn, other))) return false;
    const running: Turn[] = [];
    for (const other of this.turns) {
      if (other === turn) break;
      if (!other.start) running.push(other);
      else if (clashes(other) && !running.some(({ locks }) => exclude(locks, other.locks))) return false;
    }
    return true;
  }
}
