import { Changed, type Versioned } from '#contracts';
import type { Caller } from '#policy';
import { WorkspaceTransaction } from '../../shared/index.js';
import { isHidden, written } from './find-memories.js';
import { aboutMemory, revise, type MemoryState, type Origin, type Revision } from './revisions.js';
import { saveRevisions } from './save-revisions.js';

type Transition = Exclude<Changed['status'], 'reopened'>;

export const CURRENT = { is_current: true, valid_until: null, superseded_by: null };

/** What each transition sets. Nothing means that the memory is there already, which is no error. */
const PATCHES: Record<Transition, (memory: MemoryState, at: Date) => Partial<Versioned> | false> = {
  // A superseded memory keeps `superseded_by`, unshown, so that the timeline of its neighbours stays whole.
  hidden: (memory) => !isHidden(memory) && { is_current: false, valid_until: null },
  restored: (memory) =>
    !memory.is_current && { ...CURRENT, tier: memory.tier === 'cold' ? 'warm' : memory.tier },
  completed: (memory, at) => !memory.completed_at && { completed_at: at },
  cleared: (memory) =>
    memory.flags.includes('injection') && {
      flags: memory.flags.filter((flag) => flag !== 'injection'),
      injection_cleared: true,
    },
};

export function announceReopened(tx: WorkspaceTransaction, revisions: Revision[]): void {
  for (const { before, after } of revisions)
    if (before?.valid_until && after.is_current) tx.emit('memory.reopened', after.id, aboutMemory(after));
}

/** Returns the revisions that it made, one for each memory that was not there already. */
export async function transition(
  tx: WorkspaceTransaction,
  caller: Caller,
  memories: MemoryState[],
  kind: Transition,
  origin?: Origin,
): Promise<Revision[]> {
  const revisions = memories.flatMap((memory) => {
    const patch = PATCHES[kind](memory, tx.at);
    return patch ? revise(tx, caller, memory, kind, patch, origin) : [];
  });
  await saveRevisions(tx, revisions);
  for (const { after } of revisions) tx.emit(`memory.${kind}`, after.id, aboutMemory(after));
  announceReopened(tx, revisions);
  return revisions;
}

export async function transitionOne(
  tx: WorkspaceTransaction,
  caller: Caller,
  memory: MemoryState,
  kind: Transition,
  origin?: Origin,
) {
  const [revision] = await transition(tx, caller, [memory], kind, origin);
  return written(revision?.after ?? memory);
}
