import { z } from 'zod';
import { LONG_DEADLINE_MS } from './call.js';
import {
  anyOf,
  ById,
  Id,
  label,
  pageOf,
  paging,
  SessionId,
  Slug,
  SpokenTimeInput,
  Subject,
  Text,
  Time,
} from './fields.js';
import { MetadataInput } from './metadata.js';
import { defineOperation } from './operation.js';

export const SourceKind = z.enum(['session', 'transcript', 'document']);
export type SourceKind = z.infer<typeof SourceKind>;

export const SourceStatus = z.enum(['queued', 'extracting', 'done', 'failed']);
export type SourceStatus = z.infer<typeof SourceStatus>;

export const DateOrder = z.enum(['day_first', 'month_first']);
export type DateOrder = z.infer<typeof DateOrder>;

export const Source = z
  .object({
    id: Id,
    kind: SourceKind,
    scope: Slug.nullable().describe('Null only for a session that was refused before its scope was known.'),
    session_id: z.string().nullable(),
    filename: z.string().nullable().describe('The name of the file that it came in.'),
    status: SourceStatus,
    speakers: z.array(z.string()),
    message_count: z.int(),
    new_chunks: z.int(),
    proposed: z.int(),
    held: z.int(),
    stored: z.int(),
    already_known: z.int(),
    cut: z.int(),
    ungrounded: z
      .int()
      .describe("An LLM's candidates that were dropped, because no person said what they quote."),
    warnings: z
      .array(z.string())
      .describe('What in the file was not read or had to be guessed, and what to do about it.'),
    error: z.string().nullable(),
    created_at: Time,
  })
  .meta({ id: 'Source' });
export type Source = z.infer<typeof Source>;

/** Loose, because each framework's messages carry fields of their own, such as `tool_calls` or `parts`. */
export const SessionMessage = z.looseObject({
  role: label(64).nullish().describe("Required, unless the message is in a framework's shape that has none."),
  content: z
    .union([Text, z.array(z.union([Text, z.looseObject({})]))], {
      error: 'must be a string or a list of parts',
    })
    .nullish(),
  name: Text.nullish(),
  at: SpokenTimeInput.nullish(),
});
export type SessionMessage = z.infer<typeof SessionMessage> & { role: string };

/** Frameworks declare their messages as interfaces and classes, which no type with an index signature admits. */
const AnyMessage = SessionMessage as z.ZodType<z.infer<typeof SessionMessage>, SessionMessage | object>;

const destination = {
  scope: Slug.optional(),
  subject: Subject.optional(),
  skip_review: z
    .boolean()
    .optional()
    .describe('Default: false, but true from a key that is trusted for subjects.'),
};

export const Session = z.strictObject({
  session_id: SessionId,
  messages: z
    .array(AnyMessage)
    .min(1)
    .describe(
      'As OpenAI, Anthropic, Gemini, the Vercel AI SDK, LangChain or the OpenAI Agents SDK hold them.',
    ),
  ended_at: SpokenTimeInput.optional(),
  ...destination,
  metadata: MetadataInput.optional().describe('Goes to every proposal and memory that the session yields.'),
});
export type Session = z.infer<typeof Session>;

export const submitSession = defineOperation({
  service: 'ingest',
  name: 'submit-session',
  route: 'POST /sessions',
  tag: 'Sources',
  summary: 'Hand in a finished conversation',
  description:
    'It is read in the background and what is worth keeping becomes proposals. Sending it again adds only the new turns.',
  input: Session,
  example: {
    session_id: 'chat-4711',
    messages: [
      { role: 'user', content: 'We decided to move the launch to 12 May.' },
      { role: 'assistant', content: 'Noted.' },
    ],
  },
  output: Source,
  statuses: { 202: 'Accepted and saved.' },
});

export const submitSource = defineOperation({
  service: 'ingest',
  name: 'submit-source',
  route: 'POST /sources',
  body: 'multipart',
  tag: 'Sources',
  summary: 'Hand in a transcript or a document',
  description:
    'Send the text as JSON, or upload the file as the multipart field `file` with the other fields beside it.',
  input: z.strictObject({
    kind: SourceKind.exclude(['session']).optional().describe('Default: what the format implies.'),
    content: Text.optional(),
    content_base64: z.string().optional().describe("A file's bytes, in place of `content`."),
    filename: label(255).optional(),
    title: label(300).optional(),
    occurred_at: SpokenTimeInput.optional(),
    date_order: DateOrder.optional().describe(
      'How the file writes a date such as 3/4/26. Default: what it shows.',
    ),
    ...destination,
  }),
  example: { kind: 'transcript', content: 'Dana: I will send the media plan by Friday.', scope: 'general' },
  output: z.object({ items: z.array(Source) }),
  statuses: { 202: 'Accepted: one source for each conversation in the file.' },
  deadlineMs: LONG_DEADLINE_MS,
});

export const listSources = defineOperation({
  service: 'ingest',
  name: 'list-sources',
  route: 'GET /sources',
  tag: 'Sources',
  summary: 'List sources',
  input: z.strictObject({ status: anyOf(SourceStatus), session_id: anyOf(SessionId), ...paging }),
  output: pageOf(Source),
});

export const getSource = defineOperation({
  service: 'ingest',
  name: 'get-source',
  route: 'GET /sources/{id}',
  tag: 'Sources',
  summary: 'Read how far a source has come',
  input: ById,
  output: Source,
});
