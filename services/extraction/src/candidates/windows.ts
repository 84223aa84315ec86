import { sentencesOf } from '../language/sentences.js';
import type { Chunk } from './candidate.js';

/** Part of a source that is read in one request. Turns that are not new in it are there as context. */
export type Window = Chunk[];

/** What each turn costs beyond its text: its number, speaker and punctuation. */
const OVERHEAD = 40;
const CONTEXT_SHARE = 0.25;

const sizeOf = (chunk: Chunk): number => chunk.text.length + OVERHEAD;

/** A turn that is too long for a window, cut between sentences into verbatim parts. */
function* partsOf(chunk: Chunk, longest: number): Generator<Chunk> {
  let start = 0;
  let end = 0;
  for (const sentence of chunk.text.length > longest ? sentencesOf(chunk.text) : []) {
    const next = chunk.text.indexOf(sentence, end) + sentence.length;
    if (next - start > longest && end > start) {
      yield { ...chunk, text: chunk.text.slice(start, end) };
      start = end;
    }
    end = next;
  }
  yield { ...chunk, text: chunk.text.slice(start) };
}

function contextFrom(window: Window, room: number): Window {
  let used = 0;
  const start = window.findLastIndex((chunk) => (used += sizeOf(chunk)) > room);
  const whole = window.slice(start + 1);
  // The next turn may answer the last, so the end of that is kept even when all of it does not fit.
  const ending = window
    .slice(-1)
    .map((chunk) => ({ ...chunk, text: chunk.text.slice(OVERHEAD - room).toWellFormed() }));
  return (whole.length > 0 ? whole : ending).map((chunk) => ({ ...chunk, is_new: false }));
}

/** Each new turn is new in exactly one window, which opens with the end of the window before. */
export function windowsOf(chunks: Chunk[], size: number): Window[] {
  const windows: Window[] = [];
  let window: Window = [];
  let used = 0;
  for (const part of chunks.flatMap((chunk) => [...partsOf(chunk, size / 2)])) {
    if (used + sizeOf(part) > size) {
      windows.push(window);
      window = contextFrom(window, size * CONTEXT_SHARE);
      used = window.reduce((sum, chunk) => sum + sizeOf(chunk), 0);
    }
    window.push(part);
    used += sizeOf(part);
  }
  return [...windows, window].filter((turns) => turns.some(({ is_new }) => is_new));
}

export const sizeOfWindow = (window: Window): number => window.reduce((sum, chunk) => sum + sizeOf(chunk), 0);
