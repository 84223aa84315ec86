/** About 150 tokens of English, and well under a small model's 512 in any script. */
const PART_BYTES = 640;

/** A shorter paragraph, such as a heading, stays with what follows it. */
const PARAGRAPH = /^[^]{120,}?\n\r?\n/;
const REST_OF_PARAGRAPH = /^[^]*?\n\r?\n/;
const BREAKS = [/\n/g, /[.!?]\s|[。！？]/g, /\s/g];
const encoder = new TextEncoder();
const room = new Uint8Array(PART_BYTES);

/** Cuts a text into parts that a small model reads whole, at a paragraph, line, sentence or word where it can. */
export function splitIntoParts(text: string): string[] {
  if (Buffer.byteLength(text) <= PART_BYTES) return [text];
  const parts: string[] = [];
  let start = 0;
  let isInParagraph = false;
  do {
    const { read } = encoder.encodeInto(text.slice(start, start + PART_BYTES + 1), room);
    const fitting = text.slice(start, start + read);
    const isLast = start + read === text.length;
    const paragraph: string | undefined = (isInParagraph ? REST_OF_PARAGRAPH : PARAGRAPH).exec(fitting)?.[0];
    const length = paragraph?.length ?? (isLast ? read : lastBreak(fitting));
    isInParagraph = paragraph === undefined;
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
