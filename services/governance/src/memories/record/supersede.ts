import type { Caller } from '#policy';
import { WorkspaceTransaction } from '../../shared/index.js';
import { aboutMemory, revise, type MemoryState, type Origin, type Revision } from './revisions.js';

/**
 * The revisions, still to be saved, that end these memories at their successor's time. One that is not current stays as
 * it is. Retracting `origin` reopens them.
 */
export function supersede(
  tx: WorkspaceTransaction,
  caller: Caller,
  memories: MemoryState[],
  successor: MemoryState,
  origin: Origin,
): Revision[] {
  const ending = { is_current: false, valid_until: successor.occurred_at, superseded_by: successor.id };
  // The released kinds of change are a closed list, so history tells this from hiding by `valid_until`.
  const revisions = memories
    .filter(({ is_current }) => is_current)
    .map((memory) => revise(tx, caller, memory, 'hidden', ending, origin));
  for (const { after } of revisions) {
    tx.emit('memory.hidden', after.id, aboutMemory(after));
    tx.emit('memory.superseded', after.id, { ...aboutMemory(after), memory_ids: [after.id, successor.id] });
  }
  return revisions;
}
