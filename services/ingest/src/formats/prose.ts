import type { Line } from '../text/lines.js';
import { endsSentence, Paragraph } from '../text/paragraph.js';
import { type Chunk, NOBODY } from './conversation.js';

const isHeading = (text: string): boolean => /^#{1,6}\s/.test(text);

/** Many files have no blank lines, so a line that ends a sentence ends a paragraph too. */
function* paragraphsOf(lines: Iterable<Line>): Generator<string> {
  const paragraph = new Paragraph();
  for (const line of lines) {
    if (paragraph.endsBefore(line) || isHeading(line.text)) yield paragraph.take();
    paragraph.add(line);
    if (endsSentence(line.text) || isHeading(line.text)) yield paragraph.take();
  }
  yield paragraph.take();
}

/** Text and Markdown: a chunk for each paragraph and each heading. */
export function* proseChunks(lines: Iterable<Line>): Generator<Chunk> {
  let turn = 0;
  for (const text of paragraphsOf(lines)) if (text) yield { turn: turn++, ...NOBODY, text, at: null };
}
