import { z } from 'zod';
import { openCall } from './call.js';
import { Id, MemoryType } from './fields.js';

export const describeNotes = openCall(
  'extraction',
  'describe-notes',
  z.object({ workspace_id: Id, notes: z.array(z.object({ text: z.string(), classify: z.boolean() })) }),
  z.object({
    descriptions: z.array(
      z.object({
        type: MemoryType.nullable().describe('Null when not asked for, or when it cannot be decided.'),
        summary: z.string().nullable().describe('Null when the text is short enough to be its own summary.'),
      }),
    ),
  }),
  10_000,
);

/** `duplicate` must be safe to merge: the same claim, with no changed number, date, name or negation. */
export const Relation = z.enum(['duplicate', 'contradiction', 'distinct']);
export type Relation = z.infer<typeof Relation>;

export const judgePairs = openCall(
  'extraction',
  'judge-pairs',
  z.object({
    workspace_id: Id,
    pairs: z.array(z.object({ earlier: z.string(), later: z.string() })),
    looking_for: z
      .enum(['duplicates', 'any'])
      .describe('With `duplicates`, a contradiction may be called distinct.'),
    priority: z.enum(['interactive', 'background']),
  }),
  z.object({ relations: z.array(Relation) }),
  10_000,
);
