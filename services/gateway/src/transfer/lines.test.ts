import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readLines } from './lines.js';

async function linesOf(bytes, chunkSize = bytes.length || 1, longest = undefined) {
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += chunkSize) yield bytes.subarray(at, at + chunkSize);
  }
  const lines = [];
  for await (const line of readLines(chunks(), longest)) lines.push(line);
  return lines;
}

const SAVED_AS = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a mark': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16 LE': (text) => Buffer.from(text, 'utf16le'),
  'UTF-16 LE with a mark': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16 BE': (text) => Buffer.from(text, 'utf16le').swap16(),
  'UTF-16 BE with a mark': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
};

describe('readLines', () => {
  it.each(Object.entries(SAVED_AS))('reads %s the same however it is cut into chunks', async (_, save) => {
    const line = fc.string({ unit: 'grapheme' }).map((content) => JSON.stringify({ content }));
    const file = [fc.array(line, { minLength: 1 }), fc.constantFrom('\n', '\r\n'), fc.boolean()] as const;
    await fc.assert(
      fc.asyncProperty(
        ...file,
        fc.integer({ min: 1, max: 40 }),
        async (texts, ending, endsLine, chunkSize) => {
          const bytes = save(texts.join(ending) + (endsLine ? ending : ''));
          expect(await linesOf(bytes, chunkSize)).toEqual(
            texts.map((text, at) => ({ number: at + 1, text })),
          );
        },
      ),
      { seed: 7, numRuns: 30 },
    );
  });

  it('counts blank lines and leaves them out', async () => {
    expect(await linesOf(Buffer.from('\n \r\n{}\n\n'))).toEqual([{ number: 3, text: '{}' }]);
    expect(await linesOf(Buffer.alloc(0))).toEqual([]);
    expect(await linesOf(Buffer.from('x'))).toEqual([{ number: 1, text: 'x' }]);
  });

  it('reports an over-long or undecodable line by its number and goes on', async () => {
    const bytes = Buffer.from(`${'x'.repeat(50)}\ncafé\n{}`, 'latin1');
    expect(await linesOf(bytes, 7, 20)).toMatchObject([
      { number: 1, code: 'too_large' },
      { number: 2, code: 'garbled' },
      { number: 3, text: '{}' },
    ]);
  });
});
