/** About 150 tokens of English, and well under a small model's 512 in any script. */
const PART_BYTES = 640;

const BREAKS = [/\n/g, /[.!?]\s|[。！？]/g, /\s/g];
const encoder = new TextEncoder();
const room = new Uint8Array(PART_BYTES);

/** Cuts a text into parts that a small model reads whole, at a line, sentence or word where it can. */
export function splitIntoParts(text: string): string[] {
  const parts: string[] = [];
  let start = 0;
  do {
    const { read } = encoder.encodeInto(text.slice(start, start + PART_BYTES + 1), room);
    const fitting = text.slice(start, start + read);
    const length = start + read === text.length ? read : lastBreak(fitting);
    parts.push(fitting.slice(0, length));
    start += length;
  } while (start < text.length);
  const written = parts.filter((part) => part.trim() !== '');
  return written.length > 0 ? written : [''];
}

function lastBreak(text: string): number {
  for (const pattern of BREAKS) {
    const last = [...text.matchAll(pattern)].at(-1);
    if (last && last.index >= text.length / 2) return last.index + last[0].length;
  }
  return text.length;
}
