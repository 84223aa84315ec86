import type { Line } from '../text/lines.js';
import { Paragraph } from '../text/paragraph.js';
import { type DateOrder, type Moment, momentOf } from '../text/time.js';
import { type Chunk, NOBODY, type Voice } from './conversation.js';
import { isBareTime } from './labels.js';
import { isNotice } from './notices.js';

const EDITED = / ?\u200e?<This message was edited>$/;

export interface TurnStart {
  /** Undefined for a tool or a system prompt, whose text is left out. */
  voice?: Voice;
  rest: string;
  when?: string;
}

/** Says of each line, in order, whether it starts a turn, is nobody's speech, or (undefined) carries the turn on. */
export type LineReader = (line: Line) => TurnStart | 'aside' | undefined;

/** A chunk for each paragraph of each turn. A turn with no date of its own has that of the turn before. */
export function* turnChunks(
  lines: Iterable<Line>,
  read: LineReader,
  margins: string[],
  order?: DateOrder,
): Generator<Chunk> {
  const paragraph = new Paragraph();
  let voice: Voice | undefined = NOBODY;
  let moment: Moment | undefined;
  let turn = -1;
  let isCounted = false;

  function* flush(): Generator<Chunk> {
    const text = paragraph.take();
    if (!text) return;
    if (!isCounted) turn++;
    isCounted = true;
    if (voice) yield { turn, ...voice, text, at: null, ...moment };
  }

  for (const line of lines) {
    const start = read(line);
    if (start || paragraph.endsBefore(line)) yield* flush();
    if (start === 'aside') {
      if (isNotice(line.text)) margins.push(line.text);
      else if (isBareTime(line.text)) moment = momentOf(line.text, order) ?? moment;
    } else if (start) {
      voice = start.voice;
      moment = momentOf(start.when, order) ?? moment;
      isCounted = false;
      if (!isNotice(start.rest)) paragraph.add({ text: start.rest.replace(EDITED, ''), gap: '' });
    } else {
      paragraph.add(line);
    }
  }
  yield* flush();
}
