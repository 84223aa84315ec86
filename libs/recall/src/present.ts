import { pick, SHOWN_FIELDS, withIsoTimes, type Memory, type MemoryRow } from '#contracts';
import { maySee, standingFlags, type Caller } from '#policy';

/** A memory as this caller is shown it: a conflict or a link whose other side they may not see does not exist. */
export const presentMemory = (caller: Caller, row: MemoryRow): Memory => ({
  ...withIsoTimes(pick(row, ['id', ...SHOWN_FIELDS, 'scope', 'subject', 'created_at'])),
  flags: standingFlags(row),
  supersedes: row.predecessors.filter((other) => maySee(caller, other)).map(({ id }) => id),
  // An earlier version may name another successor than today's.
  superseded_by:
    row.successor?.id === row.superseded_by && maySee(caller, row.successor) ? row.superseded_by : null,
  conflicts: row.conflicts
    .filter((other) => maySee(caller, { ...other, scope_id: row.scope_id }))
    .map(({ id, kind, memory_id, leading }) => ({ id, kind, memory_id, leading })),
});
