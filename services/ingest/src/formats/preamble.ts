import { singleLine } from '../text/controls.js';
import type { Line } from '../text/lines.js';
import { timeOf } from '../text/time.js';
import type { Chunk, Conversation } from './conversation.js';
import { proseChunks } from './prose.js';

const LONGEST_TITLE_BLOCK = 400;
const DATE_LINE = /^\W{0,4}(?:date|when|recorded|\d{4}-)/i;

function* inOrder(first: Chunk[], rest: Iterable<Chunk>): Generator<Chunk> {
  yield* first;
  for (const chunk of rest) yield { ...chunk, turn: chunk.turn + first.length };
}

export const isTitleBlock = (text: string): boolean => text.length <= LONGEST_TITLE_BLOCK;

/** A few lines above a transcript are its title and date. More than that, such as a summary, is read as text. */
export function withPreamble(preamble: Line[], conversation: Conversation): Conversation {
  const text = preamble.map((line) => line.text).join('\n');
  conversation.margins?.push(text);
  return {
    margins: [text],
    title: singleLine(preamble[0]?.text.replace(/^#+/, '')),
    occurredAt: timeOf(preamble.find((line) => DATE_LINE.test(line.text))?.text),
    ...conversation,
    chunks: isTitleBlock(text)
      ? conversation.chunks
      : inOrder([...proseChunks(preamble)], conversation.chunks),
  };
}
