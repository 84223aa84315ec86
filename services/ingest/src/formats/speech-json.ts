// What speech recognisers write: Whisper and its ports, and Fireflies.
import { singleLine, withoutControls } from '../text/controls.js';
import { withoutMachineBlocks } from '../text/machine-blocks.js';
import { endsSentence, Paragraph } from '../text/paragraph.js';
import type { Chunk, Conversation } from './conversation.js';
import { stringOf } from './messages.js';
import { conversation, type Json, listOf, recordOf } from './records.js';

const MARKS = ['start', 'startTime', 'start_time', 'timestamp', 'timestamps', 'speaker', 'speaker_name'];

const textOf = (segment: Json): string | undefined => stringOf(segment.sentence ?? segment.text);

export const isSegment = (entry: Json): boolean =>
  textOf(entry) !== undefined && !('role' in entry) && MARKS.some((mark) => mark in entry);

function speakerOf({ speaker_name: name, speaker, speaker_id: id }: Json): string | null {
  const given = name || (speaker ?? id);
  return typeof given === 'number' ? `Speaker ${given}` : (singleLine(stringOf(given)) ?? null);
}

/** Segments are cut by time, so those of one sentence are joined again. */
function* chunksOf(segments: Json[]): Generator<Chunk> {
  const paragraph = new Paragraph();
  let speaker: string | null = null;
  let turn = 0;

  function* flush(): Generator<Chunk> {
    const text = withoutMachineBlocks(paragraph.take()).trim();
    if (text) yield { turn: turn++, speaker, role: null, text, at: null };
  }

  for (const segment of segments) {
    const line = { text: withoutControls(textOf(segment) ?? '').trim(), gap: ' ', afterBlank: false };
    if (!line.text) continue;
    if (speakerOf(segment) !== speaker || paragraph.endsBefore(line)) yield* flush();
    speaker = speakerOf(segment);
    paragraph.add(line);
    if (endsSentence(line.text)) yield* flush();
  }
  yield* flush();
}

export const fromSegments = (segments: Json[], about: Json = {}): Conversation => ({
  ...conversation([], { id: about.id, title: about.title, at: about.date ?? about.dateString }),
  chunks: chunksOf(segments),
});

/** Undefined when the record holds no recognised speech. */
export function fromRecording(record: Json): Conversation | undefined {
  const list = record.segments ?? record.sentences ?? record.transcription ?? record.chunks;
  const segments = listOf(list).map(recordOf);
  if (segments.some(isSegment)) return fromSegments(segments, record);
  // Whisper's API answers with the text alone, unless asked for more.
  const isBare = Object.keys(record).every((key) =>
    /^(?:text|usage|language|duration|task|words|segments)$/.test(key),
  );
  return isBare && typeof record.text === 'string' ? fromSegments([record]) : undefined;
}
