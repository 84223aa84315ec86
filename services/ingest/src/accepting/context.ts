import type { SortedChunk } from './known-chunks.js';

const CHUNKS_BEFORE = 4;
const LONGEST_CHUNK = 1500;
const MOST_CHARACTERS = 20_000;

/** The end of a long text, from the start of a word. */
const ending = (text: string): string =>
  text.length <= LONGEST_CHUNK
    ? text
    : text.slice(-LONGEST_CHUNK).replace(/^(?:\S{0,40}\s+|[\udc00-\udfff])/, '');

/** The new chunks, each run of them with a few of the old ones that lead up to it. */
export function withContext(chunks: SortedChunk[]): SortedChunk[] {
  let room = MOST_CHARACTERS;
  return chunks.flatMap((chunk, index) => {
    if (chunk.isNew) return [chunk];
    const leadsUpToNew = chunks.slice(index + 1, index + 1 + CHUNKS_BEFORE).some(({ isNew }) => isNew);
    const text = ending(chunk.text);
    if (!leadsUpToNew || text.length > room) return [];
    room -= text.length;
    return [{ ...chunk, text }];
  });
}
