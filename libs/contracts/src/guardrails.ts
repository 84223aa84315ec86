import { z } from 'zod';
import { openCall } from './call.js';
import { Flag, Id, Nothing, Sensitivity } from './fields.js';

/** Sets the length limit. A `fragment` (a tag, a quote, one turn) has none and is never refused as garbled. */
export const TextKind = z.enum(['note', 'document', 'transcript', 'fragment']);
export type TextKind = z.infer<typeof TextKind>;

export const Verdict = z.object({
  refusal: z
    .object({
      code: z.enum(['invalid_request', 'too_large', 'garbled']),
      reason: z.string().describe('Reads on from a field name: "is empty". It never quotes the text.'),
    })
    .nullable(),
  flags: z.array(Flag),
  sensitivity: Sensitivity,
  clean_scan: z.string().optional().describe('Given for a note in which no injection was found.'),
});
export type Verdict = z.infer<typeof Verdict>;

/** A text of the kind `metadata` is a JSON object. */
export const checkTexts = openCall(
  'guardrails',
  'check-texts',
  z.object({ texts: z.array(z.object({ text: z.string(), kind: TextKind.or(z.literal('metadata')) })) }),
  z.object({ verdicts: z.array(Verdict) }),
);

/** The part of the verdict that a recall takes again, unless this scanner has found that very text clean. */
export const scanForInjection = openCall(
  'guardrails',
  'scan-for-injection',
  z.object({ texts: z.array(z.string()) }),
  z.object({
    injected: z.array(z.boolean()),
    scanner: z.string().optional().describe('Its version. Release 0.1.0 gives none.'),
  }),
  3000,
);

/** From a recall that had to scan memories, so that the next need not. */
export const keepCleanScans = openCall(
  'governance',
  'keep-clean-scans',
  z.object({ scans: z.array(z.object({ id: Id, clean_scan: z.string() })) }),
  Nothing,
);
