import { z } from 'zod';
import { callerCall, LONG_DEADLINE_MS } from './call.js';
import { Proposed } from './candidate.js';
import { Problem } from './errors.js';
import {
  anyOf,
  ById,
  Flag,
  Id,
  MemoryType,
  MemoryTypeInput,
  Named,
  Nothing,
  pageOf,
  paging,
  Query,
  Sensitivity,
  SessionId,
  Slug,
  Subject,
  Tag,
  Tags,
  Text,
  Time,
  TimeInput,
  Withheld,
} from './fields.js';

export const Tier = z.enum(['hot', 'warm', 'cold']);
export type Tier = z.infer<typeof Tier>;

export const ConflictKind = z.enum(['contradiction', 'duplicate']);
export type ConflictKind = z.infer<typeof ConflictKind>;

export const Provenance = z
  .object({
    assistant: Named.nullable(),
    session_id: z.string().nullable(),
    source_id: Id.nullable(),
    candidate_id: Id.nullable(),
    approved_by: Named.nullable(),
  })
  .meta({ id: 'Provenance' });
export type Provenance = z.infer<typeof Provenance>;

export const MemoryConflict = z
  .object({
    id: Id,
    kind: ConflictKind,
    memory_id: Id.describe('The other side.'),
    leading: z.boolean().describe('Whether this memory leads.'),
  })
  .meta({ id: 'MemoryConflict' });
export type MemoryConflict = z.infer<typeof MemoryConflict>;

export const Memory = z
  .object({
    id: Id,
    content: z.string(),
    summary: z.string(),
    type: MemoryType,
    tags: z.array(z.string()),
    scope: Slug,
    subject: z.string().nullable(),
    sensitivity: Sensitivity,
    flags: z.array(Flag),
    tier: Tier,
    confidence: z.number(),
    is_current: z.boolean(),
    completed_at: Time.nullable(),
    conflicts: z.array(MemoryConflict),
    author: Named,
    provenance: Provenance,
    occurred_at: Time,
    created_at: Time,
    updated_at: Time,
    version: z.int(),
  })
  .meta({ id: 'Memory' });
export type Memory = z.infer<typeof Memory>;

export const MemoryChange = z.enum([
  'created',
  'merged',
  'edited',
  'hidden',
  'restored',
  'completed',
  'cleared',
  'reverted',
]);
export type MemoryChange = z.infer<typeof MemoryChange>;

export const MemoryVersion = Memory.extend({ change: MemoryChange, changed_by: Named }).meta({
  id: 'MemoryVersion',
  description: 'A memory as it was from `updated_at` on.',
});
export type MemoryVersion = z.infer<typeof MemoryVersion>;

export const Note = z.strictObject({
  content: Text.describe('Up to 10,000 characters. Openings such as "Store as a decision:" steer it.'),
  scope: Slug.optional().describe('Default: the active client, else your personal scope.'),
  subject: Subject.optional(),
  type: MemoryTypeInput.optional(),
  tags: Tags.optional(),
  quick: z.boolean().optional().describe('Skips classification and merging.'),
  tier: Tier.optional(),
  occurred_at: TimeInput.optional(),
  session_id: SessionId.optional(),
});
export type Note = z.infer<typeof Note>;

export const Stored = z
  .object({ status: z.enum(['created', 'updated', 'duplicate']), memory: Memory })
  .meta({ id: 'Stored' });
export const Remembered = z.union([Stored, Proposed]);
export type Remembered = z.infer<typeof Remembered>;

export const remember = callerCall('governance', 'remember', Note, Remembered);

/** Each item is a `Note`. They are parsed one by one, so that a bad item fails alone. */
export const rememberBatch = callerCall(
  'governance',
  'remember-batch',
  z.strictObject({ items: z.array(z.unknown()).min(1).max(100) }),
  z.object({ items: z.array(z.union([Stored, Proposed, Problem])) }),
  LONG_DEADLINE_MS,
);

export const listMemories = callerCall(
  'governance',
  'list-memories',
  z.strictObject({
    scope: anyOf(Slug),
    subject: anyOf(Subject),
    type: anyOf(MemoryTypeInput),
    tag: anyOf(Tag),
    tier: anyOf(Tier),
    flag: anyOf(Flag),
    is_current: z.boolean().default(true),
    as_of: TimeInput.optional(),
    ...paging,
  }),
  pageOf(Memory).extend({ withheld: Withheld }),
);

export const getMemory = callerCall('governance', 'get-memory', ById, Memory);

export const editMemory = callerCall(
  'governance',
  'edit-memory',
  z.strictObject({
    id: Id,
    content: Text.optional(),
    type: MemoryTypeInput.optional(),
    tags: Tags.optional(),
    tier: Tier.optional(),
    sensitivity: Sensitivity.optional(),
  }),
  Memory,
);

export const eraseMemory = callerCall('governance', 'erase-memory', ById, Nothing);

export const Changed = z
  .object({ status: z.enum(['hidden', 'restored', 'completed', 'cleared']), memory: Memory })
  .meta({ id: 'Changed' });
export type Changed = z.infer<typeof Changed>;

export const hideMemory = callerCall('governance', 'hide-memory', ById, z.union([Changed, Proposed]));
export const completeMemory = callerCall('governance', 'complete-memory', ById, z.union([Changed, Proposed]));
export const restoreMemory = callerCall('governance', 'restore-memory', ById, Changed);
export const clearFlag = callerCall('governance', 'clear-flag', ById, Changed);

export const getHistory = callerCall(
  'governance',
  'get-history',
  z.strictObject({ id: Id, ...paging }),
  pageOf(MemoryVersion),
);

export const completeCommitment = callerCall(
  'governance',
  'complete-commitment',
  z.strictObject({
    query: Query.min(1, 'must not be empty'),
    scope: Slug.optional(),
    subject: Subject.optional(),
  }),
  z.union([
    Changed,
    z.object({ status: z.literal('ambiguous'), matches: z.array(Memory) }),
    z.object({ status: z.literal('no_match') }),
    Proposed,
  ]),
);
