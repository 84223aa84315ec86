import { z } from 'zod';
import { LONG_DEADLINE_MS } from './call.js';
import { Proposed } from './candidate.js';
import { Problem } from './errors.js';
import {
  anyOf,
  ById,
  Flag,
  Id,
  MemoryTypeInput,
  Named,
  Nothing,
  pageOf,
  paging,
  SeenVersion,
  Sensitivity,
  SessionId,
  Slug,
  Subject,
  Tag,
  Text,
  Time,
  TimeInput,
  Withheld,
} from './fields.js';
import { ShownVersion, StatementInput, Tier } from './memory-fields.js';
import { MetadataInput } from './metadata.js';
import { defineOperation, statusOfWrite } from './operation.js';

export const ConflictKind = z.enum(['contradiction', 'duplicate']);
export type ConflictKind = z.infer<typeof ConflictKind>;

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
    ...ShownVersion.shape,
    scope: Slug,
    subject: z.string().nullable(),
    conflicts: z.array(MemoryConflict),
    supersedes: z.array(Id).describe('The memories that this one ended.'),
    created_at: Time,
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

// An Idempotency-Key is stored with a hash of the parsed request, so released fields keep their order.
export const Note = z.strictObject({
  content: Text.describe('Up to 10,000 characters. Openings such as "Store as a decision:" steer it.'),
  scope: Slug.optional().describe('Default: the active client, else your personal scope.'),
  subject: Subject.optional(),
  ...StatementInput.omit({ content: true }).shape,
  quick: z.boolean().optional().describe('Skips classification and merging.'),
  tier: Tier.optional(),
  occurred_at: TimeInput.optional(),
  session_id: SessionId.optional(),
  supersedes: z
    .array(Id)
    .max(100)
    .optional()
    .describe("Memories that it ends. An ordinary key's note ends none."),
});
export type Note = z.infer<typeof Note>;

export const Stored = z
  .object({
    status: z.enum(['created', 'updated', 'duplicate']),
    memory: Memory,
    notice: z.string().optional().describe('Says why, when the writer cannot read it back.'),
  })
  .meta({ id: 'Stored' });
export const Remembered = z.union([Stored, Proposed]);
export type Remembered = z.infer<typeof Remembered>;

export const remember = defineOperation({
  service: 'governance',
  name: 'remember',
  route: 'POST /memories',
  tag: 'Memories',
  summary: 'Remember a note',
  input: Note,
  example: { content: 'The spring campaign budget is 40,000 euros.', scope: 'general', tags: ['budget'] },
  output: Remembered,
  statuses: {
    200: 'Merged into a memory, or a repeat.',
    201: 'Stored as a new memory.',
    202: 'From an ordinary key: proposed for review.',
  },
  statusOf: statusOfWrite,
});

/** Each item is a `Note`. They are parsed one by one, so that a bad item fails alone. */
export const rememberBatch = defineOperation({
  service: 'governance',
  name: 'remember-batch',
  route: 'POST /memories/batch',
  tag: 'Memories',
  summary: 'Remember up to 100 notes',
  input: z.strictObject({ items: z.array(z.unknown()).min(1).max(100) }),
  item: Note,
  example: { items: [{ content: 'Invoices go out on the first Monday.', quick: true }] },
  output: z.object({ items: z.array(z.union([Stored, Proposed, Problem])) }),
  statuses: { 200: 'One answer or problem for each item, in order.' },
  deadlineMs: LONG_DEADLINE_MS,
});

export const listMemories = defineOperation({
  service: 'governance',
  name: 'list-memories',
  route: 'GET /memories',
  tag: 'Memories',
  summary: 'List memories',
  input: z.strictObject({
    scope: anyOf(Slug),
    subject: anyOf(Subject),
    type: anyOf(MemoryTypeInput),
    tag: anyOf(Tag),
    tier: anyOf(Tier),
    flag: anyOf(Flag),
    is_current: z.boolean().default(true),
    as_of: TimeInput.optional(),
    due_before: TimeInput.optional().describe('Only what is due before then, and not done.'),
    ...paging,
  }),
  output: pageOf(Memory).extend({ withheld: Withheld }),
});

export const getMemory = defineOperation({
  service: 'governance',
  name: 'get-memory',
  route: 'GET /memories/{id}',
  tag: 'Memories',
  summary: 'Read a memory',
  input: ById,
  output: Memory,
});

export const editMemory = defineOperation({
  service: 'governance',
  name: 'edit-memory',
  route: 'PATCH /memories/{id}',
  tag: 'Memories',
  summary: 'Edit a memory',
  description: 'The earlier version stays in its history.',
  input: z.strictObject({
    id: Id,
    ...StatementInput.partial().shape,
    due_at: TimeInput.nullish().describe('Null clears it.'),
    expires_at: TimeInput.nullish().describe('Null clears it.'),
    metadata: MetadataInput.optional().describe('Takes the place of all that it had.'),
    tier: Tier.optional(),
    sensitivity: Sensitivity.optional(),
    scope: Slug.optional().describe('Moves it. For a person who can write both scopes.'),
    version: SeenVersion,
  }),
  example: { tier: 'hot' },
  output: Memory,
});

export const eraseMemory = defineOperation({
  service: 'governance',
  name: 'erase-memory',
  route: 'DELETE /memories/{id}',
  tag: 'Memories',
  summary: 'Erase a memory',
  description: 'For the owner. Removes every version and cannot be undone; hide a memory to keep it.',
  input: ById,
  output: Nothing,
  statuses: { 204: 'Erased.' },
});

export const getTimeline = defineOperation({
  service: 'governance',
  name: 'get-timeline',
  route: 'GET /memories/{id}/timeline',
  tag: 'Memories',
  summary: 'List a memory with its predecessors and successors, oldest first',
  input: z.strictObject({ id: Id, ...paging }),
  output: pageOf(Memory),
});

export const getHistory = defineOperation({
  service: 'governance',
  name: 'get-history',
  route: 'GET /memories/{id}/history',
  tag: 'Memories',
  summary: "List a memory's versions",
  input: z.strictObject({ id: Id, ...paging }),
  output: pageOf(MemoryVersion),
});
