import { type Line, linesOf } from '../text/lines.js';
import type { Conversation, Hints } from './conversation.js';
import { datedBy, inDatedSections, ownDate } from './own-date.js';
import { proseChunks } from './prose.js';

function* without(lines: Iterable<Line>, unwanted?: number): Generator<Line> {
  let index = -1;
  for (const line of lines) {
    if (++index !== unwanted) yield index - 1 === unwanted ? { ...line, afterBlank: true } : line;
  }
}

/** Prose. The line that dates it is no statement, so it is not extracted. */
export function readDocument(text: string, head: Line[], { dateOrder: order }: Hints): Conversation {
  const { moment, line } = head.length > 1 ? ownDate(head, order) : {};
  const chunks = inDatedSections(proseChunks(without(linesOf(text), line)), moment, order);
  return { kind: 'document', ...datedBy(moment), chunks, margins: [head[line ?? -1]?.text ?? ''] };
}
