import { z } from 'zod';
import { openCall } from './call.js';
import { Flag, Sensitivity } from './fields.js';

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
});
export type Verdict = z.infer<typeof Verdict>;

/** A text of the kind `metadata` is a JSON object. */
export const checkTexts = openCall(
  'guardrails',
  'check-texts',
  z.object({ texts: z.array(z.object({ text: z.string(), kind: TextKind.or(z.literal('metadata')) })) }),
  z.object({ verdicts: z.array(Verdict) }),
);

/** The part of the verdict that is taken again at every recall. */
export const scanForInjection = openCall(
  'guardrails',
  'scan-for-injection',
  z.object({ texts: z.array(z.string()) }),
  z.object({ injected: z.array(z.boolean()) }),
  3000,
);
