import { AsyncLocalStorage } from 'node:async_hooks';
import { USUAL_DEADLINE_MS, VouchError } from '#contracts';

/** The call or the events in hand. Queues read it to know whose work waits, and for how long it may. */
export interface Errand {
  workspaceId?: string;
  /** When it reached this service, and when its asker gives up, by `performance.now()`. */
  arrived?: number;
  deadline?: number;
  /** Nobody waits for it, and it is delivered again if it fails. */
  isBackground?: boolean;
  /** It may be large, and gives way to other workspaces' requests. */
  isBulk?: boolean;
}

/** A handler that waits keeps other workspaces' events waiting too. */
const BACKGROUND_PATIENCE_MS = 2000;
/** The rest of a call's time is for the work itself, so that its asker still hears how it ended. */
const SHARE_FOR_WAITING = 2 / 3;

const MOST_IN_SMALL_BATCH = 5;

const errands = new AsyncLocalStorage<Errand>();

export const onErrand = <Result>(errand: Errand, work: () => Result): Result => errands.run(errand, work);

export const currentErrand = (): Errand => errands.getStore() ?? {};

/** How long the work in hand may wait for a queue or a lock. */
export function patienceMs(): number {
  const { deadline, isBackground } = currentErrand();
  if (isBackground) return BACKGROUND_PATIENCE_MS;
  const left = deadline === undefined ? USUAL_DEADLINE_MS : deadline - performance.now();
  return Math.max(1, Math.round(left * SHARE_FOR_WAITING));
}

/** Whether someone expects a quick answer. Batches, imports and uploads would rather wait than be refused. */
export function isPrompt(): boolean {
  const { deadline = Infinity } = currentErrand();
  return deadline - performance.now() <= USUAL_DEADLINE_MS;
}

/** A batch of a few items is treated as a single request, or a stream of them could never be refused. */
export function asBatchOf<Result>(items: unknown[], work: () => Result): Result {
  if (items.length > MOST_IN_SMALL_BATCH) return work();
  const errand = currentErrand();
  const deadline = Math.min(errand.deadline ?? Infinity, performance.now() + USUAL_DEADLINE_MS);
  return onErrand({ ...errand, deadline, isBulk: false }, work);
}

/** One workspace's work cannot go on for now, which says nothing about the others'. */
export class WorkspaceBusy extends VouchError {
  constructor(readonly workspaceId: string) {
    super('unavailable', 'The workspace is busy with other changes. Try again shortly.');
  }
}

export const overloaded = (service: string) =>
  new VouchError('unavailable', `The ${service} service is overloaded. Try again shortly.`);
