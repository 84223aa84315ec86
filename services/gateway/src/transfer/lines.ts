import { isUtf8 } from 'node:buffer';
import type { ErrorCode } from '#contracts';
import { encodingOfJson, LARGEST_BODY_BYTES } from '../relay/json.js';

const NEWLINE = 0x0a;

export type Line = { number: number; text: string } | { number: number; code: ErrorCode; detail: string };

async function* asUtf8(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let head: Buffer | undefined = Buffer.alloc(0);
  for await (let chunk of chunks) {
    if (head) {
      head = chunk = Buffer.concat([head, chunk]);
      if (head.length < 2) continue;
      const encoding = encodingOfJson(head);
      if (encoding !== 'utf-8') decoder = new TextDecoder(encoding);
      head = undefined;
    }
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
  }
  yield head ?? Buffer.from(decoder?.decode() ?? '');
}

/** The lines of a file that are not blank, numbered as an editor does. It holds one line at a time. */
export async function* readLines(
  chunks: AsyncIterable<Buffer>,
  longest = LARGEST_BODY_BYTES,
): AsyncGenerator<Line> {
  let parts: Buffer[] = [];
  let length = 0;
  let number = 0;

  const add = (part: Buffer) => {
    length += part.length;
    if (length > longest) parts = [];
    else parts.push(part);
  };

  function* finish(): Generator<Line> {
    const bytes = Buffer.concat(parts);
    number++;
    if (length > longest)
      yield { number, code: 'too_large', detail: `The line is over the limit of ${longest} bytes.` };
    else if (!isUtf8(bytes))
      yield { number, code: 'garbled', detail: 'The line is not valid UTF-8. Save the file as UTF-8.' };
    else {
      // Trimming also drops a carriage return and a byte order mark.
      const text = bytes.toString().trim();
      if (text) yield { number, text };
    }
    parts = [];
    length = 0;
  }

  for await (const chunk of asUtf8(chunks)) {
    let start = 0;
    for (let end; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      add(chunk.subarray(start, end));
      yield* finish();
    }
    add(chunk.subarray(start));
  }
  yield* finish();
}
