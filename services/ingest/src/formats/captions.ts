// WebVTT and SRT. Subtitle libraries parse a file whole and refuse a title above it, so the cues are read here.
import { decodeHTMLStrict } from 'entities/decode';
import { singleLine, withoutControls } from '../text/controls.js';
import { type Line, linesOf, skip } from '../text/lines.js';
import { withoutMachineBlocks } from '../text/machine-blocks.js';
import { endsSentence, Paragraph } from '../text/paragraph.js';
import { empty } from '../text/unreadable.js';
import { type Chunk, type Conversation, NOBODY } from './conversation.js';
import { withPreamble } from './preamble.js';
import { countLabels, inlineLabel, isSpeaker, type Label, voiceOf } from './speakers.js';

const TIMING = /^\d{1,3}(?::\d\d?){1,2}(?:[.,]\d{1,3})?\s{0,4}-->\s{0,4}\d/;
const VOICE_TAG = /^(?:- ?)?<v(?:\.[\w.-]{1,60})?\s([^<>]{1,200})>/;
const MARKUP =
  /<\/?(?:v|c|i|b|u|font|lang|ruby|rt)(?:[\s.][^<>]{0,250})?>|<[\d:.]{5,16}>|\{\\[^{}]{1,40}\}/gi;
const LATEST_FIRST_CUE = 40;

const plain = (text: string): string => withoutControls(decodeHTMLStrict(text.replace(MARKUP, ''))).trim();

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

function* chunksOf(lines: Iterable<Line>, labelOf: (text: string) => Label | undefined): Generator<Chunk> {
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
    const label = labelOf(line.text);
    if (label || paragraph.endsBefore(line)) yield* flush();
    if (label) voice = voiceOf(label.name);
    paragraph.add({ text: label?.rest ?? plain(line.text), gap: line.gap });
  }
  yield* flush();
}

function labelsIn(head: Line[]): (text: string) => Label | undefined {
  const counts = countLabels(
    head.map((line) => ({ text: plain(line.text) })),
    inlineLabel,
  );
  const hasVoiceTags = head.some((line) => VOICE_TAG.test(line.text));
  return (text) => {
    const name = singleLine(plain(VOICE_TAG.exec(text)?.[1] ?? ''));
    if (name) return { name, rest: plain(text) };
    const label = hasVoiceTags ? undefined : inlineLabel(plain(text));
    return label && isSpeaker(label.name, counts) ? label : undefined;
  };
}

/** Undefined when the text has no cues. */
export function readCaptions(text: string, head: Line[]): Conversation | undefined {
  const signature = head.slice(0, LATEST_FIRST_CUE).findIndex((line) => /^WEBVTT\b/.test(line.text));
  const timing = head.findIndex((line) => TIMING.test(line.text));
  if (timing === -1 && signature === 0)
    throw empty('is WebVTT with no cues. Export it again once the transcript is ready.');
  if (timing === -1 || (signature === -1 && timing > LATEST_FIRST_CUE)) return undefined;

  const hasNumber = /^\d+$/.test(head[timing - 1]?.text ?? '');
  const start = signature !== -1 && signature < timing ? signature : timing - Number(hasNumber);
  const margins: string[] = [];
  const chunks = chunksOf(cueLines(skip(linesOf(text), start), margins), labelsIn(head));
  return withPreamble(head.slice(0, start), { kind: 'transcript', chunks, margins });
}
