import { isUtf8 } from 'node:buffer';
import { decodeText } from '#text';
import type { Conversation, Hints } from './conversation.js';
import { readInChild } from './child/read-in-child.js';
import { isStructured, readText } from './read-text.js';
import { containerOf } from './signatures.js';

/** Parsing a structured text longer than this would hold up other requests. */
const LONGEST_PARSED_IN_PROCESS = 100_000;

/** The conversations in a file of any format and encoding. Throws a `VouchError` that names the cause when it is unreadable. */
export async function readFile(content: Buffer | string, hints: Hints = {}): Promise<Conversation[]> {
  if (typeof content !== 'string') {
    const container = containerOf(content);
    if (container) return readInChild({ format: container, bytes: content, hints });
  }
  const text = (typeof content === 'string' ? content : await decodeText(content)).trimStart();
  // Valid UTF-8 is UTF-8 whatever it declares: an editor that converts a file leaves the declaration as it was.
  const legacyBytes = typeof content === 'string' || isUtf8(content) ? undefined : content;
  const isHeavy = text.length > LONGEST_PARSED_IN_PROCESS && isStructured(text, hints);
  return isHeavy
    ? readInChild({ format: 'text', text, hints, legacyBytes })
    : readText(text, hints, legacyBytes);
}
