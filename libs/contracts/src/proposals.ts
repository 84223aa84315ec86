import { z } from 'zod';
import { LONG_DEADLINE_MS } from './call.js';
import { Candidate, CandidateStatus, Proposed } from './candidate.js';
import { Problem } from './errors.js';
import {
  anyOf,
  ById,
  Id,
  label,
  MemoryTypeInput,
  Named,
  pageOf,
  paging,
  SessionId,
  Sensitivity,
  Slug,
  Subject,
  Text,
} from './fields.js';
import { Memory } from './memories.js';
import { StatementInput } from './memory-fields.js';
import { defineOperation, statusOfWrite } from './operation.js';

const UntaggedStatement = StatementInput.omit({ tags: true });

const EvidenceInput = z.strictObject({
  quote: Text,
  speaker: label(200).optional(),
  turn: z.int32().min(0).optional(),
});

export const propose = defineOperation({
  service: 'governance',
  name: 'propose',
  route: 'POST /memory-candidates',
  tag: 'Proposals',
  summary: 'Propose a memory',
  input: UntaggedStatement.extend({
    category: MemoryTypeInput.optional().describe('Another name for `type`.'),
    confidence: z.number().min(0).max(1).optional(),
    evidence: z
      .union([Text, z.array(z.union([Text, EvidenceInput])).max(20)], {
        error: 'must be a string, or a list of at most 20 strings or {quote, speaker, turn} objects',
      })
      .optional(),
    session_id: SessionId.optional(),
    scope: Slug.optional(),
    subject: Subject.optional(),
  }),
  example: {
    content: 'Dana prefers weekly reports as PDF.',
    type: 'preference',
    evidence: 'Just send me a PDF once a week.',
  },
  output: Proposed.extend({
    repeat: z.boolean().describe('Whether the same proposal had been made before.'),
  }),
  statuses: { 200: 'A repeat: the first proposal and its status.', 202: 'Waiting for review.' },
  statusOf: statusOfWrite,
});

export const listCandidates = defineOperation({
  service: 'governance',
  name: 'list-candidates',
  route: 'GET /memory-candidates',
  tag: 'Proposals',
  summary: "List a person's inbox, or a key's own proposals",
  input: z.strictObject({
    status: anyOf(CandidateStatus).describe('Default: `pending_review` for a person, all for a key.'),
    session_id: anyOf(SessionId),
    source_id: anyOf(Id),
    scope: anyOf(Slug),
    key_id: anyOf(Id),
    type: anyOf(MemoryTypeInput),
    already_known: z.boolean().optional(),
    ...paging,
  }),
  output: pageOf(Candidate),
});

export const getCandidate = defineOperation({
  service: 'governance',
  name: 'get-candidate',
  route: 'GET /memory-candidates/{id}',
  tag: 'Proposals',
  summary: 'Read a proposal',
  input: ById,
  output: Candidate,
});

export const Approval = z.strictObject({
  id: Id,
  scope: Slug.optional().describe('Default: the suggested scope.'),
  ...UntaggedStatement.partial().shape,
  supersedes: z.array(Id).max(100).optional().describe('Memories that it ends, in the same step.'),
  sensitivity: Sensitivity.optional().describe(
    'Default: what its text and source imply. Only an owner or editor may lower it.',
  ),
});
export type Approval = z.infer<typeof Approval>;

export const Review = Approval.extend({ decision: z.enum(['approve', 'reject']) });
export type Review = z.infer<typeof Review>;

export const Approved = z.object({ candidate: Candidate, memory: Memory }).meta({ id: 'Approved' });
export const Rejected = z.object({ candidate: Candidate }).meta({ id: 'Rejected' });

export const approveCandidate = defineOperation({
  service: 'governance',
  name: 'approve-candidate',
  route: 'POST /memory-candidates/{id}/approve',
  tag: 'Proposals',
  summary: 'Approve a proposal',
  description: 'For people only. Of two reviews at once, one gets `conflict`.',
  input: Approval,
  example: { scope: 'general' },
  output: Approved,
});

export const rejectCandidate = defineOperation({
  service: 'governance',
  name: 'reject-candidate',
  route: 'POST /memory-candidates/{id}/reject',
  tag: 'Proposals',
  summary: 'Reject a proposal and erase its text',
  input: ById,
  output: Rejected,
});

/** Each item is a `Review`. They are parsed one by one, so that a bad item fails alone. */
export const reviewCandidates = defineOperation({
  service: 'governance',
  name: 'review-candidates',
  route: 'POST /memory-candidates/review',
  tag: 'Proposals',
  summary: 'Review up to 100 proposals',
  input: z.strictObject({ items: z.array(z.unknown()).min(1).max(100) }),
  item: Review,
  example: { items: [{ id: '0195f3a2-7c1e-7d40-9b55-3f6a1c2d8e01', decision: 'approve' }] },
  output: z.object({ items: z.array(z.union([Approved, Rejected, Problem])) }),
  statuses: { 200: 'One answer or problem for each item, in order.' },
  deadlineMs: LONG_DEADLINE_MS,
});

const tally = { proposed: z.int(), approved: z.int(), rejected: z.int() };

/** Counts over the proposals that the caller may review. */
export const getOverview = defineOperation({
  service: 'governance',
  name: 'get-overview',
  route: 'GET /overview',
  tag: 'Proposals',
  summary: 'Count proposals by day and by assistant',
  input: z.strictObject({ days: z.int().min(1).max(365).default(30) }),
  output: z.object({
    waiting: z.int(),
    oldest_waiting_at: z.iso.datetime().nullable(),
    days: z.array(z.object({ date: z.iso.date(), ...tally })),
    assistants: z.array(z.object({ assistant: Named.nullable(), ...tally })),
  }),
});
