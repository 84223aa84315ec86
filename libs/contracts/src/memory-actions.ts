import { z } from 'zod';
import { Proposed } from './candidate.js';
import { ById, Query, SeenVersion, Slug, Subject } from './fields.js';
import { Memory } from './memories.js';
import { defineOperation, statusOfWrite } from './operation.js';

export const Changed = z
  .object({ status: z.enum(['hidden', 'restored', 'completed', 'reopened', 'cleared']), memory: Memory })
  .meta({ id: 'Changed' });
export type Changed = z.infer<typeof Changed>;

const AsSeen = ById.extend({ version: SeenVersion });

export const hideMemory = defineOperation({
  service: 'governance',
  name: 'hide-memory',
  route: 'POST /memories/{id}/hide',
  tag: 'Memories',
  summary: 'Hide a memory from recall',
  input: AsSeen,
  example: { version: 1 },
  output: z.union([Changed, Proposed]),
  statuses: { 200: 'Hidden.', 202: 'From an ordinary key: proposed for review.' },
  statusOf: statusOfWrite,
});

export const completeMemory = defineOperation({
  service: 'governance',
  name: 'complete-memory',
  route: 'POST /memories/{id}/complete',
  tag: 'Memories',
  summary: 'Mark a commitment as done',
  input: AsSeen,
  example: { version: 1 },
  output: z.union([Changed, Proposed]),
  statuses: { 200: 'Completed.', 202: 'From an ordinary key: proposed for review.' },
  statusOf: statusOfWrite,
});

export const restoreMemory = defineOperation({
  service: 'governance',
  name: 'restore-memory',
  route: 'POST /memories/{id}/restore',
  tag: 'Memories',
  summary: 'Restore a hidden or superseded memory',
  input: AsSeen,
  example: { version: 1 },
  output: Changed,
});

export const reopenMemory = defineOperation({
  service: 'governance',
  name: 'reopen-memory',
  route: 'POST /memories/{id}/reopen',
  tag: 'Memories',
  summary: 'Reopen a commitment that was marked as done',
  input: AsSeen,
  example: { version: 1 },
  output: Changed,
});

export const clearFlag = defineOperation({
  service: 'governance',
  name: 'clear-flag',
  route: 'POST /memories/{id}/clear-flag',
  tag: 'Memories',
  summary: 'Clear the `injection` flag for this exact text',
  input: AsSeen,
  example: { version: 1 },
  output: Changed,
});

export const completeCommitment = defineOperation({
  service: 'governance',
  name: 'complete-commitment',
  route: 'POST /commitments/complete',
  tag: 'Memories',
  summary: 'Find an open commitment by meaning and mark it as done',
  input: z.strictObject({
    query: Query.min(1, 'must not be empty'),
    scope: Slug.optional(),
    subject: Subject.optional(),
  }),
  example: { query: 'the media plan' },
  output: z.union([
    Changed,
    z.object({ status: z.literal('ambiguous'), matches: z.array(Memory) }),
    z.object({ status: z.literal('no_match') }),
    Proposed,
  ]),
  statuses: {
    200: 'Completed; or nothing changed, as there were several matches or none.',
    202: 'From an ordinary key: proposed for review.',
  },
  statusOf: statusOfWrite,
});
