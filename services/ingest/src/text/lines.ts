import { withoutControls } from './controls.js';
import { outsideMachineBlocks } from './machine-blocks.js';

export interface Line {
  /** Trimmed, and never empty. */
  text: string;
  /** The white space before it, with Unix line ends. */
  gap: string;
  afterBlank: boolean;
}

const HEAD_CHARACTERS = 64 * 1024;
const HEAD_LINES = 300;

/** The lines of a text, one at a time, so that a reader can stop early. A block that is cut out counts as a blank line. */
export function* linesOf(text: string): Generator<Line> {
  for (const stretch of outsideMachineBlocks(text)) {
    let end: number | undefined;
    for (const match of stretch.matchAll(/\S[^\r\n]*/g)) {
      const raw = match[0].trimEnd();
      const gap = end === undefined ? '\n\n' : stretch.slice(end, match.index).replace(/\r\n?/g, '\n');
      const line = withoutControls(raw).trim();
      end = match.index + raw.length;
      if (line) yield { text: line, gap, afterBlank: gap.indexOf('\n') !== gap.lastIndexOf('\n') };
    }
  }
}

/** The first lines, from which the format is told. */
export function headOf(text: string): Line[] {
  const head: Line[] = [];
  for (const line of linesOf(text.slice(0, HEAD_CHARACTERS))) {
    if (head.push(line) === HEAD_LINES) break;
  }
  return head;
}

export function* skip<Item>(items: Iterable<Item>, count: number): Generator<Item> {
  let seen = 0;
  for (const item of items) if (++seen > count) yield item;
}
