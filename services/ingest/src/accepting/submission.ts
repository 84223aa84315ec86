import { type Metadata, type Session, type submitSource, type ParsedInput, VouchError } from '#contracts';
import type { Caller, ReadableScope } from '#policy';
import type { Conversation } from '../formats/conversation.js';
import { plainMessages } from '../formats/frameworks.js';
import { isBlank, messageChunks } from '../formats/messages.js';
import { datedBy, dateInTitle } from '../formats/own-date.js';
import { readFile } from '../formats/read-file.js';
import { momentOf } from '../text/time.js';

/** A session or a file as it was handed in. */
export interface Submission {
  scope?: string;
  subject?: string;
  skipReview?: boolean;
  filename?: string;
  metadata?: Metadata;
  /** The request's field that holds the text, for refusals. */
  field: 'messages' | 'content';
  read(): Promise<Conversation[]>;
}

/** Who a source is from and where it goes. */
export interface Destination {
  caller: Caller;
  scope: ReadableScope;
  subjectKey: string;
}

const givenTime = (time: string | undefined) =>
  time ? { occurredAt: new Date(time), utcOffset: momentOf(time)?.utcOffset } : {};

export const sessionSubmission = (session: Session): Submission => ({
  scope: session.scope,
  subject: session.subject,
  skipReview: session.skip_review,
  metadata: session.metadata,
  field: 'messages',
  async read() {
    const messages = plainMessages(session.messages);
    if (messages.every(isBlank))
      throw new VouchError('invalid_request', "messages: are all empty. A message's text goes in content.");
    const chunks = messageChunks(messages);
    return [{ kind: 'session', sessionId: session.session_id, ...givenTime(session.ended_at), chunks }];
  },
});

type FileInput = ParsedInput<typeof submitSource>;

function contentOf({ content, content_base64: encoded }: FileInput): Buffer | string {
  if (encoded === undefined) {
    if (content !== undefined) return content;
    throw new VouchError('invalid_request', 'content: is required, unless a file is uploaded.');
  }
  if (content !== undefined) throw new VouchError('invalid_request', 'content: send it or a file, not both.');
  const bytes = Buffer.from(encoded, 'base64');
  // The decoder skips what is not base64. Only a result that is too short is worth the search for it.
  if (bytes.length !== Buffer.byteLength(encoded, 'base64') && /[^\w+/=\s-]/.test(encoded))
    throw new VouchError('invalid_request', 'content_base64: must be base64.');
  return bytes;
}

export function fileSubmission(input: FileInput): Submission {
  const { kind, filename, title, date_order: dateOrder } = input;
  const content = contentOf(input);
  const nameInWords = filename?.replace(/\.\w+$/, '').replace(/[_.]/g, ' ') ?? '';
  const asDescribed = ({ margins = [], ...found }: Conversation): Conversation => {
    // In place, because the parser adds to this list as it reads on.
    margins.unshift(found.title ?? '', nameInWords);
    const dated = { ...datedBy(dateInTitle(title, dateOrder)), ...found, ...givenTime(input.occurred_at) };
    return { ...dated, kind: kind ?? found.kind, title: title ?? found.title, margins };
  };
  return {
    scope: input.scope,
    subject: input.subject,
    skipReview: input.skip_review,
    filename,
    field: 'content',
    read: async () => (await readFile(content, { kind, filename, dateOrder })).map(asDescribed),
  };
}
