import { type Line, linesOf, skip } from '../text/lines.js';
import { endsSentence, Paragraph } from '../text/paragraph.js';
import { type Chunk, type Conversation, type Hints, NOBODY, type Voice } from './conversation.js';
import { withPreamble } from './preamble.js';
import {
  countLabels,
  headingLabel,
  inlineLabel,
  isBareTime,
  isMachine,
  isSpeaker,
  type LabelStyle,
  voiceOf,
} from './speakers.js';

const OTTER_FOOTER = 'Transcribed by https://otter.ai';

const hasBothRoles = (names: Iterable<string>): boolean =>
  new Set([...names].flatMap((name) => voiceOf(name).role ?? [])).size === 2;

/** Narrows a style to the labels that are speakers. In a chat only roles are: "Pros:" in an answer is not. */
function speakersIn(head: Line[], style: LabelStyle): LabelStyle {
  const counts = countLabels(head, style);
  const isChat = hasBothRoles(counts.keys());
  return (text) => {
    const label = style(text);
    if (!label) return undefined;
    const speaks = isChat ? voiceOf(label.name).role !== null : isSpeaker(label.name, counts);
    return speaks || isMachine(label.name) ? label : undefined;
  };
}

function* chunksOf(lines: Iterable<Line>, labelOf: LabelStyle): Generator<Chunk> {
  const paragraph = new Paragraph();
  let voice: Voice | undefined = NOBODY;
  let turn = -1;
  let isCounted = false;

  function* flush(): Generator<Chunk> {
    const text = paragraph.take();
    if (!text) return;
    if (!isCounted) turn++;
    isCounted = true;
    if (voice) yield { turn, ...voice, text, at: null };
  }

  for (const line of lines) {
    const label = labelOf(line.text);
    if (label) {
      yield* flush();
      voice = isMachine(label.name) ? undefined : voiceOf(label.name);
      isCounted = false;
      paragraph.add({ text: label.rest, gap: '' });
    } else if (isBareTime(line.text) || line.text === OTTER_FOOTER) {
      yield* flush();
    } else {
      if (paragraph.endsBefore(line)) yield* flush();
      paragraph.add(line);
    }
  }
  yield* flush();
}

/** "Acme: Q3 planning" on the first line, set apart from turns that follow one another directly. */
function opensWithTitle(
  [first, second, third]: Line[],
  style: LabelStyle,
  counts: Map<string, number>,
): boolean {
  const label = first && style(first.text);
  if (!label?.rest || counts.get(label.name) !== 1 || endsSentence(label.rest)) return false;
  return second?.afterBlank === true && third?.afterBlank === false && style(third.text) !== undefined;
}

function isDialogue(counts: Map<string, number>, lines: number, kind: Hints['kind']): boolean {
  const times = [...counts.values()];
  const turns = times.reduce((sum, count) => sum + count, 0);
  if (hasBothRoles(counts.keys())) return true;
  if (kind) return kind === 'transcript' && turns > 0;
  return turns >= 2 && (turns >= lines * 0.4 || times.filter((count) => count > 1).length >= 2);
}

/** `Name: text` and Otter transcripts. Undefined when the text is neither. */
export function readTranscript(text: string, head: Line[], { kind }: Hints): Conversation | undefined {
  const [inline, heading] = [speakersIn(head, inlineLabel), speakersIn(head, headingLabel)];
  const matches = (style: LabelStyle) => head.filter((line) => style(line.text)).length;
  const style = matches(heading) > 0 && matches(heading) >= matches(inline) ? heading : inline;
  const counts = countLabels(head, style);

  const start = opensWithTitle(head, style, counts) ? 1 : 0;
  const first = head.findIndex((line, index) => index >= start && style(line.text));
  if (first === -1 || !isDialogue(counts, head.length - first, kind)) return undefined;
  const chunks = chunksOf(skip(linesOf(text), first), style);
  return withPreamble(head.slice(0, first), { kind: 'transcript', chunks });
}
