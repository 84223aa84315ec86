import type { Turn } from './transcript.js';

/** A part repeats the turns before it, so that "go with 2" arrives with what it answers. */
const TURNS_REPEATED = 2;

export const lengthOf = (turns: Turn[]): number =>
  turns.reduce((sum, { content }) => sum + content.length, 0);

/** Cuts at a line or a word where it can, and never inside a character. */
function* piecesOf(turn: Turn, most: number): Generator<Turn> {
  let rest = turn.content;
  while (rest.length > most) {
    const fitting = rest.slice(0, most).replace(/[\ud800-\udbff]$/, '');
    const gap = ['\n', '. ', ' '].map((mark) => fitting.lastIndexOf(mark)).find((index) => index > most / 2);
    const end = gap === undefined ? fitting.length : gap + 1;
    yield { ...turn, content: rest.slice(0, end) };
    rest = rest.slice(end);
  }
  yield { ...turn, content: rest };
}

/** Parts of at most `most` characters. When a conversation grows, all but its last part stay the same. */
export function inParts(turns: Turn[], most: number): Turn[][] {
  const parts: Turn[][] = [];
  const room = Math.floor(most / 5);
  let part: Turn[] = [];
  let length = 0;
  for (const piece of turns.flatMap((turn) => [...piecesOf(turn, most - room)])) {
    if (length + piece.content.length > most) {
      parts.push(part);
      part = part.slice(-TURNS_REPEATED);
      while (lengthOf(part) > room) part.shift();
      length = lengthOf(part);
    }
    part.push(piece);
    length += piece.content.length;
  }
  return [...parts, part].filter((one) => one.some(({ content }) => content.trim()));
}
