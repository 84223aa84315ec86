// WebVTT and SRT. Subtitle libraries parse a file whole and refuse a title above it, so the cues are read here.
import { decodeHTMLStrict } from 'entities/decode';
import { singleLine, withoutControls } from '../text/controls.js';
import { type Line, linesOf, skip } from '../text/lines.js';
import { withoutMachineBlocks } from '../text/machine-blocks.js';
import { endsSentence, Paragraph } from '../text/paragraph.js';
import { empty } from '../text/unreadable.js';
import { type Chunk, type Conversation, type Hints, NOBODY } from './conversation.js';
import { inlineLabel, type Label } from './labels.js';
import { withPreamble } from './preamble.js';
import { countLabels, isNameLine, isSpeaker, voiceOf } from './speakers.js';

const TIMING = /^\d{1,3}(?::\d\d?){1,2}(?:[.,]\d{1,3})?\s{0,4}-->\s{0,4}\d/;
/** Whisper prints each cue on one line. */
const ONE_LINE_CUE = /^\[([\d:.,]{4,13})s? ?--?> ?[\d:.,]{4,13}s?\]\s*/;
const WORD_TIME = /<[\d:.]{5,16}>/;
const VOICE_TAG = /^(?:- ?)?<v(?:\.[\w.-]{1,60})?\s([^<>]{1,200})>/;
const MARKUP =
  /<\/?(?:v|c|i|b|u|font|lang|ruby|rt)(?:[\s.][^<>]{0,250})?>|<[\d:.]{5,16}>|\{\\[^{}]{1,40}\}/gi;
const LATEST_FIRST_CUE = 40;

const plain = (text: string): string => withoutControls(decodeHTMLStrict(text.replace(MARKUP, ''))).trim();

function* withTimingsApart(lines: Iterable<Line>): Generator<Line> {
  for (const line of lines) {
    const timing = ONE_LINE_CUE.exec(line.text)?.[0];
    if (timing) yield { text: '0:00 --> 0:00', gap: '\n\n', afterBlank: true };
    const text = line.text.slice(timing?.length);
    if (text) yield timing ? { text, gap: '\n', afterBlank: false } : line;
  }
}

/** Rolling captions show each line again above the next, so a cue that opens with the last line repeats it. */
function* readOnce(lines: Iterable<Line>): Generator<Line> {
  let last = '';
  for (const line of lines) {
    const text = plain(line.text);
    if (!text || (line.afterBlank && text === last)) continue;
    // The lines break in mid-sentence, so they run on until one ends.
    yield { ...line, gap: ' ', afterBlank: endsSentence(last) };
    last = text;
  }
}

function isRolling(speech: Line[]): boolean {
  const repeats = speech.filter(
    (line, index) => line.afterBlank && plain(line.text) === plain(speech[index - 1]?.text ?? ''),
  );
  const rolled = speech.filter(
    (line, index) => repeats.includes(line) && speech[index + 1]?.afterBlank === false,
  );
  const cues = speech.filter((line) => line.afterBlank).length;
  return rolled.length > 0 && (rolled.length >= cues / 3 || speech.some((line) => WORD_TIME.test(line.text)));
}

/** Some tools put the speaker on the first line of each cue, with nothing to mark it. */
function namesOpenCues(speech: Line[]): boolean {
  const openings = speech.flatMap((line, index) =>
    line.afterBlank ? [isNameLine(line.text) && speech[index + 1]?.afterBlank === false] : [],
  );
  return openings.filter(Boolean).length >= Math.max(2, 0.7 * openings.length);
}

/** The lines of speech. `afterBlank` marks the first of each cue; ids are dropped, and comments go to `margins`. */
function* cueLines(lines: Iterable<Line>, margins: string[]): Generator<Line> {
  let state: 'starting' | 'cue' | 'comment' = 'comment';
  // A line is a cue's id only if a timing follows it.
  let held: Line | undefined;

  function* release(): Generator<Line> {
    if (!held) return;
    if (held.afterBlank && /^(?:NOTE|STYLE|REGION|WEBVTT)\b/.test(held.text)) state = 'comment';
    if (state === 'comment') {
      margins.push(held.text);
    } else {
      yield { ...held, afterBlank: held.afterBlank || state === 'starting' };
      state = 'cue';
    }
  }

  for (const line of lines) {
    const isTiming = TIMING.test(line.text);
    const isId = isTiming && !line.afterBlank && (held?.afterBlank || /^\d+$/.test(held?.text ?? ''));
    if (!isId) yield* release();
    held = isTiming ? undefined : line;
    if (isTiming) state = 'starting';
  }
  yield* release();
}

function* chunksOf(lines: Iterable<Line>, labelOf: (line: Line) => Label | undefined): Generator<Chunk> {
  const paragraph = new Paragraph();
  let voice = NOBODY;
  let turn = 0;

  function* flush(): Generator<Chunk> {
    const text = withoutMachineBlocks(paragraph.take()).trim();
    if (text) yield { turn: turn++, ...voice, text, at: null };
    // A cue with no name belongs to the last speaker only while that speaker's sentence runs on.
    if (endsSentence(text)) voice = NOBODY;
  }

  for (const line of lines) {
    const label = labelOf(line);
    if (label || paragraph.endsBefore(line)) yield* flush();
    if (label) voice = voiceOf(label.name);
    paragraph.add({ text: label?.rest ?? plain(line.text), gap: line.gap });
  }
  yield* flush();
}

function labelsIn(head: Line[]): (line: Line) => Label | undefined {
  const counts = countLabels(
    head.map((line) => ({ text: plain(line.text) })),
    inlineLabel,
  );
  const hasVoiceTags = head.some((line) => VOICE_TAG.test(line.text));
  const hasNameLines = namesOpenCues(head);
  return ({ text, afterBlank }) => {
    if (hasNameLines && afterBlank && isNameLine(text)) return { name: text, rest: '' };
    const name = singleLine(plain(VOICE_TAG.exec(text)?.[1] ?? ''));
    if (name) return { name, rest: plain(text) };
    const label = hasVoiceTags ? undefined : inlineLabel(plain(text));
    // [Music] and [Applause] are sounds.
    if (label?.isBracketed && !/\d|\p{Ll} \p{Lu}/u.test(label.name)) return undefined;
    return label && isSpeaker(label.name, counts) ? label : undefined;
  };
}

/** Undefined when the text has no cues. */
export function readCaptions(text: string, head: Line[], { dateOrder }: Hints): Conversation | undefined {
  const signature = head.slice(0, LATEST_FIRST_CUE).findIndex((line) => /^WEBVTT\b/.test(line.text));
  const timing = head.findIndex((line) => TIMING.test(line.text) || ONE_LINE_CUE.test(line.text));
  if (timing === -1 && signature === 0)
    throw empty('is WebVTT with no cues. Export it again once the transcript is ready.');
  if (timing === -1 || (signature === -1 && timing > LATEST_FIRST_CUE)) return undefined;

  const hasNumber = /^\d+$/.test(head[timing - 1]?.text ?? '');
  const start = signature !== -1 && signature < timing ? signature : timing - Number(hasNumber);
  const margins: string[] = [];
  const opening = [...cueLines(withTimingsApart(head.slice(start)), [])];
  const speech = cueLines(withTimingsApart(skip(linesOf(text), start)), margins);
  const isWrapped = ONE_LINE_CUE.test(head[timing]?.text ?? '');
  const chunks = chunksOf(isWrapped || isRolling(opening) ? readOnce(speech) : speech, labelsIn(opening));
  return withPreamble(head.slice(0, start), { kind: 'transcript', chunks, margins }, dateOrder);
}
