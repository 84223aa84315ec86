import type { ChunkRow, DateOrder, SourceKind } from '#contracts';
import type { Moment } from '../text/time.js';

/** A stretch of text exactly as it was sent. A message that has a part cut out of it makes several. */
export type Chunk = Pick<ChunkRow, 'turn' | 'speaker' | 'role' | 'text' | 'at'> & Pick<Moment, 'utcOffset'>;
export type Voice = Pick<Chunk, 'speaker' | 'role'>;

export const NOBODY: Voice = { speaker: null, role: null };

/** What one source is made from. */
export interface Conversation {
  kind: SourceKind;
  sessionId?: string;
  title?: string;
  occurredAt?: Date;
  utcOffset?: Moment['utcOffset'];
  /** Lazy for plain formats, so that reading can stop at the limit. */
  chunks: Iterable<Chunk>;
  /** Text beside the body, such as a page header: not extracted, but it can mark the source. Grows as `chunks` is read. */
  margins?: string[];
  /** For the sender: what was not read, or had to be guessed. */
  warnings?: string[];
}

/** What the sender said about a file. The content decides its format. */
export interface Hints {
  kind?: Exclude<SourceKind, 'session'>;
  filename?: string;
  dateOrder?: DateOrder;
}
