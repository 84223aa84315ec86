import { z } from 'zod';
import { callerCall, LONG_DEADLINE_MS } from './call.js';
import {
  anyOf,
  ById,
  Id,
  label,
  pageOf,
  paging,
  SessionId,
  Slug,
  Subject,
  Text,
  Time,
  TimeInput,
} from './fields.js';

export const SourceKind = z.enum(['session', 'transcript', 'document']);
export type SourceKind = z.infer<typeof SourceKind>;

export const SourceStatus = z.enum(['queued', 'extracting', 'done', 'failed']);
export type SourceStatus = z.infer<typeof SourceStatus>;

export const Source = z
  .object({
    id: Id,
    kind: SourceKind,
    scope: Slug.nullable().describe('Null only for a session that was refused before its scope was known.'),
    session_id: z.string().nullable(),
    status: SourceStatus,
    speakers: z.array(z.string()),
    message_count: z.int(),
    new_chunks: z.int(),
    proposed: z.int(),
    held: z.int(),
    stored: z.int(),
    already_known: z.int(),
    cut: z.int(),
    error: z.string().nullable(),
    created_at: Time,
  })
  .meta({ id: 'Source' });
export type Source = z.infer<typeof Source>;

/** Loose, because OpenAI and Anthropic messages carry fields of their own, such as `tool_calls`. */
export const SessionMessage = z.looseObject({
  role: label(64),
  content: z
    .union([Text, z.array(z.union([Text, z.looseObject({})]))], {
      error: 'must be a string or a list of parts',
    })
    .nullish(),
  name: Text.nullish(),
  at: TimeInput.nullish(),
});
export type SessionMessage = z.infer<typeof SessionMessage>;

const destination = {
  scope: Slug.optional(),
  subject: Subject.optional(),
  skip_review: z.boolean().optional(),
};

export const Session = z.strictObject({
  session_id: SessionId,
  messages: z.array(SessionMessage).min(1),
  ended_at: TimeInput.optional(),
  ...destination,
});
export type Session = z.infer<typeof Session>;

export const submitSession = callerCall('ingest', 'submit-session', Session, Source);

export const submitSource = callerCall(
  'ingest',
  'submit-source',
  z.strictObject({
    kind: SourceKind.exclude(['session']).optional().describe('Default: what the format implies.'),
    content: Text.optional(),
    content_base64: z.string().optional().describe("A file's bytes, in place of `content`."),
    filename: label(255).optional(),
    title: label(300).optional(),
    occurred_at: TimeInput.optional(),
    ...destination,
  }),
  z.object({ items: z.array(Source) }),
  LONG_DEADLINE_MS,
);

export const listSources = callerCall(
  'ingest',
  'list-sources',
  z.strictObject({ status: anyOf(SourceStatus), session_id: anyOf(SessionId), ...paging }),
  pageOf(Source),
);

export const getSource = callerCall('ingest', 'get-source', ById, Source);
