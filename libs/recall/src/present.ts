import { pick, SHOWN_FIELDS, withIsoTimes, type Memory, type MemoryRow } from '#contracts';
import { maySee, type Caller } from '#policy';

/** A memory as this caller is shown it: a conflict whose other side they may not see does not exist. */
export const presentMemory = (caller: Caller, row: MemoryRow): Memory => ({
  ...withIsoTimes(pick(row, ['id', ...SHOWN_FIELDS, 'scope', 'subject', 'created_at'])),
  conflicts: row.conflicts
    .filter((other) => maySee(caller, { ...other, scope_id: row.scope_id }))
    .map(({ id, kind, memory_id, leading }) => ({ id, kind, memory_id, leading })),
});
