import { z } from 'zod';
import { Flag, Id, Named, Sensitivity, Slug, Time } from './fields.js';
import { Statement } from './memory-fields.js';

export const Evidence = z
  .object({
    quote: z.string(),
    speaker: z.string().optional(),
    turn: z.int().min(0).optional().describe("The position among the source's messages, from 0."),
  })
  .meta({ id: 'Evidence' });
export type Evidence = z.infer<typeof Evidence>;

export const CandidateStatus = z.enum(['pending_review', 'approved', 'rejected']);
export type CandidateStatus = z.infer<typeof CandidateStatus>;

export const CandidateAction = z.enum(['add', 'complete', 'hide']);
export type CandidateAction = z.infer<typeof CandidateAction>;

export const ReplacedMemory = z
  .object({
    memory_id: Id,
    content: z.string(),
    scope: Slug,
    subject: z.string().nullable(),
    sensitivity: Sensitivity,
    occurred_at: Time,
  })
  .meta({ id: 'ReplacedMemory', description: 'A current memory that a proposal would make untrue.' });
export type ReplacedMemory = z.infer<typeof ReplacedMemory>;

export const Candidate = z
  .object({
    id: Id,
    status: CandidateStatus,
    action: CandidateAction,
    target_memory_id: Id.nullable(),
    ...Statement.shape,
    content: z
      .string()
      .nullable()
      .describe("The target's text for `hide` and `complete`. Null once rejected."),
    confidence: z.number(),
    evidence: z.array(Evidence).describe('Shown to reviewers only.'),
    scope: Slug,
    subject: z.string().nullable(),
    sensitivity: Sensitivity,
    flags: z.array(Flag),
    assistant: Named.nullable(),
    person: Named,
    session_id: z.string().nullable(),
    source_id: Id.nullable(),
    already_known: z.array(z.object({ memory_id: Id, content: z.string() })),
    replaces: z
      .array(ReplacedMemory)
      .describe('Filled shortly after it is proposed. Approval ends only those named in its `supersedes`.'),
    memory_id: Id.nullable(),
    review_url: z.string(),
    created_at: Time,
  })
  .meta({ id: 'Candidate', description: 'A proposal. It is not memory until a person approves it.' });
export type Candidate = z.infer<typeof Candidate>;

export const Proposed = z.object({ status: CandidateStatus, candidate: Candidate }).meta({ id: 'Proposed' });
export type Proposed = z.infer<typeof Proposed>;
