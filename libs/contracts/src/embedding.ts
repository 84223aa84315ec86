import { z } from 'zod';
import { openCall } from './call.js';
import { MemoryType } from './fields.js';

/** Interactive work goes ahead of all background work. */
export const Priority = z.enum(['interactive', 'background']);
export type Priority = z.infer<typeof Priority>;

/**
 * Rising points that take one model's cosines to *similarities*: the one scale on which every threshold is set.
 * Unrelated texts lie near 0, a question and its answer near 0.4, and rewordings near 0.85.
 */
export const Calibration = z.array(z.object({ cosine: z.number(), similarity: z.number() }));
export type Calibration = z.infer<typeof Calibration>;

export const embedTexts = openCall(
  'embedding',
  'embed-texts',
  z.object({
    texts: z.array(z.string()),
    role: z.enum(['query', 'passage']),
    priority: Priority,
    model: z
      .enum(['recall', 'reading'])
      .describe(
        '`recall` is the configured model. `reading` is the fixed local one that classifiers are fitted to.',
      ),
    calibrates: z
      .boolean()
      .optional()
      .describe(
        'Release 0.1.0 does not, and its floors fit only the cosines of the model that embeds passages.',
      ),
    indexed_models: z
      .array(z.string())
      .optional()
      .describe(
        'The asker may hear of a switch of model first, and can then no longer use the outgoing one.',
      ),
  }),
  z.object({
    model: z.string(),
    calibration: Calibration.optional().describe('Of the `recall` model, for these vectors among passages.'),
    writes_wait: z
      .boolean()
      .optional()
      .describe('The configured model is absent, and the active one answers.'),
    vectors: z.array(z.string()).describe('Unit length, as little-endian float32 in base64.'),
  }),
);

/** The configured model, as `embedTexts` and `published_vectors` name it. `unavailable` while it is absent. */
export const describeRecallModel = openCall(
  'embedding',
  'describe-recall-model',
  z.object({}),
  z.object({
    model: z.string(),
    dimensions: z.int(),
    rebuilding: z.boolean().describe('Some memories still have only the vectors of an earlier model.'),
  }),
  3000,
);

export const rerankPassages = openCall(
  'embedding',
  'rerank-passages',
  z.object({
    query: z.string(),
    passages: z.array(z.string()),
    size: z.enum(['small', 'large']).default('large'),
  }),
  z.object({ logits: z.array(z.number()) }),
  10_000,
);

/** How likely the later note of each pair is to do each thing to the earlier. The four add up to 1. */
export const compareNotes = openCall(
  'embedding',
  'compare-notes',
  z.object({ pairs: z.array(z.object({ earlier: z.string(), later: z.string() })), priority: Priority }),
  z.object({
    probabilities: z.array(
      z.object({ replaces: z.number(), same: z.number(), both_hold: z.number(), completes: z.number() }),
    ),
  }),
);

/** What replicas of 0.1.0 ask in place of `compareNotes`, during an upgrade. */
export const inferEntailment = openCall(
  'embedding',
  'infer-entailment',
  z.object({ pairs: z.array(z.object({ premise: z.string(), hypothesis: z.string() })), priority: Priority }),
  z.object({
    probabilities: z.array(
      z.object({ entailment: z.number(), neutral: z.number(), contradiction: z.number() }),
    ),
  }),
);

const PassageSentence = z.object({
  speaker: z.string().nullable().describe('Null where nobody is known to speak, as in a document.'),
  is_assistant: z.boolean(),
  starts_line: z.boolean(),
  words: z.array(z.string()).min(1),
});
/** Sentences that the chooser reads together: at most 500 words, with each sentence counted as four more. */
export type Passage = z.infer<typeof PassageSentence>[];

const SentenceMarks = z.object({
  keep: z.number().describe('The chance that it is worth remembering.'),
  type: MemoryType,
  first_word: z.int(),
  last_word: z.int(),
  support: z
    .int()
    .nullable()
    .describe("The earlier sentence that it needs, or for an assistant's the later one that confirms it."),
});
export type SentenceMarks = z.infer<typeof SentenceMarks>;

export const markPassages = openCall(
  'embedding',
  'mark-passages',
  z.object({ passages: z.array(z.array(PassageSentence)) }),
  z.object({ marks: z.array(z.array(SentenceMarks)) }),
);

/** Of two vectors of unit length. */
export const cosineOf = (one: Float32Array, other: Float32Array): number =>
  one.reduce((sum, value, at) => sum + value * (other[at] ?? 0), 0);

export const encodeVector = (vector: Float32Array): string =>
  Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength).toString('base64');

/** Copies the bytes, because a pooled Buffer need not be aligned for floats. */
export const decodeVector = (bytes: string | Uint8Array): Float32Array =>
  new Float32Array(new Uint8Array(typeof bytes === 'string' ? Buffer.from(bytes, 'base64') : bytes).buffer);
