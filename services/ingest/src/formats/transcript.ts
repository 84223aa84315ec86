import { type Line, linesOf, skip } from '../text/lines.js';
import { endsSentence } from '../text/paragraph.js';
import { type Conversation, type Hints, NOBODY } from './conversation.js';
import {
  headingLabel,
  inlineLabel,
  isBareTime,
  type LabelStyle,
  markedLabel,
  opensWithDateAndTime,
} from './labels.js';
import { BULLET, withoutListedTopics } from './listed-speakers.js';
import { isNotice } from './notices.js';
import { inDatedSections, ownDate } from './own-date.js';
import { withPreamble } from './preamble.js';
import { countLabels, isMachine, isNameLine, isSpeaker, voiceOf } from './speakers.js';
import { type LineReader, turnChunks } from './turns.js';

const PERSONAL = /\b(?:I|[Ww]e|[Yy]ou|[Mm]y|[Oo]ur|[Ll]et['’]s|[Tt]hanks)\b/;
/** What a scribe records in nobody's name. */
const MINUTED = /^(?:AIs?|actions?(?: items?)?|resolution|resolved|topic|next(?: steps?)?)(?: ?[([].*)?$/i;
const ACTION_ITEM = /^(?:AIs?|ACTION|TODO)(?: ?[([@].*| #?\d+)?$/;

/** Narrows a style to the labels that are speakers. */
function speakersIn(head: Line[], style: LabelStyle): LabelStyle {
  const counts = countLabels(head, style);
  const bracketsSpeak = head.some(({ text }) => style(text)?.isBracketed && PERSONAL.test(text));
  // Documents open paragraphs in bold too, but not with the same two names again and again.
  const bold = head.filter(({ text }) => style(text)?.isBold && PERSONAL.test(text));
  const boldSpeaks = [...countLabels(bold, style).values()].filter((times) => times > 1).length > 1;
  return (text) => {
    const label = style(text);
    if (label?.isBold && !boldSpeaks) return undefined;
    if (!label || isNotice(text) || ACTION_ITEM.test(label.name) || (label.isBracketed && !bracketsSpeak))
      return undefined;
    // A message with its own date and time is someone's, whatever they are called.
    const isMessage =
      style === inlineLabel && opensWithDateAndTime(text) && label.name.split(' ').length <= 4;
    return isMessage || isSpeaker(label.name, counts) || isMachine(label.name) ? label : undefined;
  };
}

/** Documents have headings too. These are speakers when they come round again, above people talking. */
function headingsSpeak(head: Line[], style: LabelStyle, kind: Hints['kind']): boolean {
  const speech = head.flatMap((line, index) => (style(line.text) ? [head[index + 1]?.text ?? ''] : []));
  const talk = speech.filter((text) => PERSONAL.test(text) && !/^[-*•#] /.test(text));
  const names = countLabels(head, style).size;
  if (kind) return kind === 'transcript' && names > 1;
  return names > 1 && speech.length >= 1.5 * names && talk.length >= speech.length / 3;
}

/** Where a name and its time stand on two lines, in either order, makes one line of them. */
function joiningSplitLabels(head: Line[]): (lines: Iterable<Line>) => Iterable<Line> {
  const times = head.flatMap((line, index) => (isBareTime(line.text) ? [index] : []));
  const named = (step: number) => times.filter((index) => isNameLine(head[index + step]?.text ?? '')).length;
  const [above, below] = [named(-1), named(1)];
  if (Math.max(above, below) < Math.max(2, 0.5 * times.length)) return (lines) => lines;
  return function* (lines) {
    let held: Line | undefined;
    for (const line of lines) {
      const [name, time] = above >= below ? [held, line] : [line, held];
      const isLabel = name && time && isNameLine(name.text) && isBareTime(time.text);
      if (isLabel) yield { ...line, text: `${name.text}  ${time.text}` };
      else if (held) yield held;
      held = isLabel ? undefined : line;
    }
    if (held) yield held;
  };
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
  if (kind) return kind === 'transcript' && turns > 0;
  return turns >= 2 && (turns >= lines * 0.4 || times.filter((count) => count > 1).length >= 2);
}

function styleOf(head: Line[], kind: Hints['kind']): { style: LabelStyle; isInline: boolean } {
  const inline = withoutListedTopics(head, speakersIn(head, inlineLabel), kind === 'transcript');
  const [timed, marked] = [speakersIn(head, headingLabel), speakersIn(head, markedLabel)];
  const matches = (style: LabelStyle) => head.filter((line) => style(line.text)).length;
  const messages = head.filter(({ text }) => opensWithDateAndTime(text) && inline(text)?.rest);
  if (messages.length > 1) return { style: inline, isInline: true };
  if (matches(timed) > 0 && matches(timed) >= matches(inline)) return { style: timed, isInline: false };
  if (matches(marked) > matches(inline) && headingsSpeak(head, marked, kind))
    return { style: marked, isInline: false };
  return { style: inline, isInline: true };
}

function meetingReader(style: LabelStyle, isInline: boolean, isMessageLog: boolean): LineReader {
  // A speaker who is an item of a list owns what is indented below it, and not what follows it.
  let itemIndent = -1;
  return ({ text, gap, afterBlank }) => {
    const label = style(text);
    const indent = gap.length - gap.lastIndexOf('\n') - 1;
    const isNextItem = (BULLET.test(text) || afterBlank) && indent <= itemIndent;
    if (label || isNextItem) itemIndent = label && BULLET.test(text) ? indent : -1;
    if (label) return { ...label, voice: isMachine(label.name) ? undefined : voiceOf(label.name) };
    if (isBareTime(text) || isNotice(text) || (isMessageLog && opensWithDateAndTime(text))) return 'aside';
    const isMinuted =
      isInline && (isNextItem || /^#{1,6} /.test(text) || MINUTED.test(inlineLabel(text)?.name ?? ''));
    return isMinuted ? { voice: NOBODY, rest: text } : undefined;
  };
}

/** Who said what and when, in a meeting or a chat between people. Undefined when the text has no speakers. */
export function readTranscript(
  text: string,
  opening: Line[],
  { kind, dateOrder: order }: Hints,
): Conversation | undefined {
  const joined = joiningSplitLabels(opening);
  const head = [...joined(opening)];
  const { style, isInline } = styleOf(head, kind);
  const counts = countLabels(head, style);

  const start = opensWithTitle(head, style, counts) ? 1 : 0;
  const first = head.findIndex((line, index) => index >= start && style(line.text));
  if (first === -1) return undefined;
  const labelled = head.filter((line) => style(line.text));
  const isMessageLog = isInline && labelled.every((line) => opensWithDateAndTime(line.text));
  const spoken = head.slice(first).filter((line) => !isNotice(line.text) && !isBareTime(line.text));
  if (!isDialogue(counts, isMessageLog ? 0 : spoken.length, kind)) return undefined;

  const margins: string[] = [];
  const preamble = head.slice(0, first).filter((line) => !(isMessageLog && opensWithDateAndTime(line.text)));
  const reader = meetingReader(style, isInline, isMessageLog);
  const turns = turnChunks(skip(joined(linesOf(text)), first), reader, margins, order);
  const chunks = inDatedSections(turns, ownDate(preamble, order).moment, order);
  return withPreamble(preamble, { kind: 'transcript', chunks, margins }, order);
}
