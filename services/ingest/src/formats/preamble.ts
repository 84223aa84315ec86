import { singleLine } from '../text/controls.js';
import type { Line } from '../text/lines.js';
import { endsSentence } from '../text/paragraph.js';
import type { DateOrder } from '../text/time.js';
import type { Chunk, Conversation } from './conversation.js';
import { isNotice } from './notices.js';
import { datedBy, ownDate } from './own-date.js';
import { proseChunks } from './prose.js';

const LONGEST_TITLE_BLOCK = 400;

function* inOrder(first: Chunk[], rest: Iterable<Chunk>): Generator<Chunk> {
  yield* first;
  for (const chunk of rest) yield { ...chunk, turn: chunk.turn + first.length };
}

export const isTitleBlock = (text: string): boolean => text.length <= LONGEST_TITLE_BLOCK;

/** Notes often do without full stops. */
const NOTED =
  /^(?:[-*•]|\d+[.)]) (?![^:]{1,30}:)|^\W{0,6}(?:AI|action(?: item)?|decision|todo)\W{0,3}:|\b(?:will|must|should|is|are|agreed|decided|prefers?)\b/i;

const isStatement = ({ text }: Line): boolean =>
  (endsSentence(text) || NOTED.test(text)) && text.split(' ').length > 3;

/** A few lines above a transcript are its title and date. Sentences among them, or a longer summary, are read as text. */
export function withPreamble(preamble: Line[], conversation: Conversation, order?: DateOrder): Conversation {
  const text = preamble.map((line) => line.text).join('\n');
  const { moment, line: dateLine } = ownDate(preamble, order);
  const prose = preamble.filter((line, index) => index !== dateLine && !isNotice(line.text));
  const read = isTitleBlock(text) ? prose.filter(isStatement) : prose;
  conversation.margins?.push(text);
  return {
    margins: [text],
    title: singleLine(preamble.find((line) => !line.text.startsWith('<!--'))?.text.replace(/^#+/, '')),
    ...datedBy(moment),
    ...conversation,
    chunks: read.length === 0 ? conversation.chunks : inOrder([...proseChunks(read)], conversation.chunks),
  };
}
