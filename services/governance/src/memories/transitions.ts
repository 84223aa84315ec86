import { VouchError, type Changed, type MemoryRow } from '#contracts';
import type { Caller } from '#policy';
import type { Change } from '../ledger.js';
import {
  aboutMemory,
  revise,
  saveRevisions,
  type MemoryState,
  type Origin,
  type Versioned,
} from './revisions.js';

export type Transition = Changed['status'];

/** What each transition sets. Nothing means that the memory is there already, which is no error. */
const PATCHES: Record<Transition, (memory: MemoryState, at: Date) => Partial<Versioned> | false> = {
  hidden: (memory) => memory.is_current && { is_current: false },
  restored: (memory) =>
    !memory.is_current && { is_current: true, tier: memory.tier === 'cold' ? 'warm' : memory.tier },
  completed: (memory, at) => !memory.completed_at && { completed_at: at },
  cleared: (memory) =>
    memory.flags.includes('injection') && {
      flags: memory.flags.filter((flag) => flag !== 'injection'),
      injection_cleared: true,
    },
};

export function requireCompletable(memory: MemoryRow): void {
  if (memory.type !== 'commitment') {
    throw new VouchError(
      'conflict',
      `Only a commitment can be completed, and this memory's type is ${memory.type}.`,
    );
  }
  if (!memory.is_current) throw new VouchError('conflict', 'This commitment is hidden. Restore it first.');
}

/** Returns the memories as they are afterwards. */
export async function transition(
  change: Change,
  caller: Caller,
  memories: MemoryState[],
  kind: Transition,
  origin?: Origin,
) {
  const steps = memories.map((memory) => {
    const patch = PATCHES[kind](memory, change.at);
    return { memory, revision: patch ? revise(change, caller, memory, kind, patch, origin) : undefined };
  });
  const revisions = steps.flatMap(({ revision }) => revision ?? []);
  await saveRevisions(change, revisions);
  for (const { after } of revisions) change.emit(`memory.${kind}`, after.id, aboutMemory(after));
  return steps.map(({ memory, revision }) => revision?.after ?? memory);
}
