import { z } from 'zod';
import { callerCall, LONG_DEADLINE_MS } from './call.js';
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
  Slug,
  Subject,
  Text,
} from './fields.js';
import { Memory } from './memories.js';

const EvidenceInput = z.strictObject({
  quote: Text,
  speaker: label(200).optional(),
  turn: z.int32().min(0).optional(),
});

export const propose = callerCall(
  'governance',
  'propose',
  z.strictObject({
    content: Text,
    type: MemoryTypeInput.optional(),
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
  Proposed.extend({ repeat: z.boolean().describe('Whether the same proposal had been made before.') }),
);

export const listCandidates = callerCall(
  'governance',
  'list-candidates',
  z.strictObject({
    status: anyOf(CandidateStatus).describe('Default: `pending_review` for a person, all for a key.'),
    session_id: anyOf(SessionId),
    source_id: anyOf(Id),
    scope: anyOf(Slug),
    key_id: anyOf(Id),
    type: anyOf(MemoryTypeInput),
    already_known: z.boolean().optional(),
    ...paging,
  }),
  pageOf(Candidate),
);

export const getCandidate = callerCall('governance', 'get-candidate', ById, Candidate);

export const Approval = z.strictObject({
  id: Id,
  scope: Slug.optional().describe('Default: the suggested scope.'),
  content: Text.optional(),
  type: MemoryTypeInput.optional(),
  supersedes: z.array(Id).max(100).optional().describe('Memories to hide in the same step.'),
});
export type Approval = z.infer<typeof Approval>;

export const Review = Approval.extend({ decision: z.enum(['approve', 'reject']) });
export type Review = z.infer<typeof Review>;

export const Approved = z.object({ candidate: Candidate, memory: Memory }).meta({ id: 'Approved' });
export const Rejected = z.object({ candidate: Candidate }).meta({ id: 'Rejected' });

export const approveCandidate = callerCall('governance', 'approve-candidate', Approval, Approved);
export const rejectCandidate = callerCall('governance', 'reject-candidate', ById, Rejected);

/** Each item is a `Review`. They are parsed one by one, so that a bad item fails alone. */
export const reviewCandidates = callerCall(
  'governance',
  'review-candidates',
  z.strictObject({ items: z.array(z.unknown()).min(1).max(100) }),
  z.object({ items: z.array(z.union([Approved, Rejected, Problem])) }),
  LONG_DEADLINE_MS,
);

const tally = { proposed: z.int(), approved: z.int(), rejected: z.int() };

/** Counts over the proposals that the caller may review. */
export const getOverview = callerCall(
  'governance',
  'get-overview',
  z.strictObject({ days: z.int().min(1).max(365).default(30) }),
  z.object({
    waiting: z.int(),
    oldest_waiting_at: z.iso.datetime().nullable(),
    days: z.array(z.object({ date: z.iso.date(), ...tally })),
    assistants: z.array(z.object({ assistant: Named.nullable(), ...tally })),
  }),
);
