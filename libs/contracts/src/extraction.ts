import { z } from 'zod';
import { type CallOutput, openCall } from './call.js';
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

/**
 * What a later note does to an earlier one.
 * - `replaces`: it makes the earlier untrue.
 * - `completes`: it says that what the earlier promised or awaited is done. Unless the earlier is an open
 *   commitment, treat this as `replaces`.
 * - `duplicate`: each says all that the other does, with no changed number, date, name, tense or negation. Only
 *   this is safe to merge.
 * - `known`: it says nothing new, but merging could lose something.
 * - `both_hold`: anything else.
 */
export const PairVerdict = z.enum(['replaces', 'completes', 'duplicate', 'known', 'both_hold']);
export type PairVerdict = z.infer<typeof PairVerdict>;

/** The coarser verdicts that replicas of 0.1.0 send and read. */
export const Relation = z.enum(['duplicate', 'contradiction', 'distinct']);
export type Relation = z.infer<typeof Relation>;

/** Read its answer with `verdictsOf`. With `any`, nearly every pair costs an inference, so ask in the background. */
export const judgePairs = openCall(
  'extraction',
  'judge-pairs',
  z.object({
    workspace_id: Id,
    pairs: z.array(z.object({ earlier: z.string(), later: z.string() })),
    looking_for: z
      .enum(['duplicates', 'any'])
      .describe('With `duplicates`, any pair that is not one may be called `both_hold`.'),
    priority: z.enum(['interactive', 'background']),
  }),
  z.object({
    relations: z.array(Relation),
    verdicts: z.array(PairVerdict).optional().describe('Replicas of 0.1.0 send none.'),
  }),
  10_000,
);

const VERDICT_OF: Record<Relation, PairVerdict> = {
  duplicate: 'duplicate',
  contradiction: 'replaces',
  distinct: 'both_hold',
};

/** A verdict for each pair, in the order asked, whichever release answered. */
export const verdictsOf = ({ relations, verdicts }: CallOutput<typeof judgePairs>): PairVerdict[] =>
  verdicts ?? relations.map((relation) => VERDICT_OF[relation]);
