import type { Memory, MemoryRow } from '#contracts';
import { maySee, type Caller } from '#policy';

/** A memory as this caller is shown it: a conflict whose other side they may not see does not exist. */
export const presentMemory = (caller: Caller, row: MemoryRow): Memory => ({
  id: row.id,
  content: row.content,
  summary: row.summary,
  type: row.type,
  tags: row.tags,
  scope: row.scope,
  subject: row.subject,
  sensitivity: row.sensitivity,
  flags: row.flags,
  tier: row.tier,
  confidence: row.confidence,
  is_current: row.is_current,
  completed_at: row.completed_at?.toISOString() ?? null,
  conflicts: row.conflicts
    .filter((other) => maySee(caller, { ...other, scope_id: row.scope_id }))
    .map(({ id, kind, memory_id, leading }) => ({ id, kind, memory_id, leading })),
  author: row.author,
  provenance: row.provenance,
  occurred_at: row.occurred_at.toISOString(),
  created_at: row.created_at.toISOString(),
  updated_at: row.updated_at.toISOString(),
  version: row.version,
});
