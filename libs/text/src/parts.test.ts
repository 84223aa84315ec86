import fc from 'fast-check';
import { expect, it } from 'vitest';
import { splitIntoParts } from './parts.js';

const written = (text) => text.replace(/\s/g, '');

it('loses nothing, splits no character and keeps every part small', () => {
  const piece = fc.constantFrom('word', ' ', '. ', '\n', '予算。', '😀', 'x'.repeat(300), ' '.repeat(700));
  const property = fc.property(fc.array(piece, { maxLength: 400, size: 'max' }), (pieces) => {
    const parts = splitIntoParts(pieces.join(''));
    expect(written(parts.join(''))).toBe(written(pieces.join('')));
    expect(parts.every((part) => part.isWellFormed() && Buffer.byteLength(part) <= 640)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

it('cuts at the end of a sentence', () => {
  const parts = splitIntoParts('This sentence has seven words in it. '.repeat(40));
  expect(parts).toHaveLength(3);
  expect(parts.every((part) => part.endsWith('in it. '))).toBe(true);
});

it('gives a paragraph a part of its own, with its heading', () => {
  const paragraphs = [
    `# Money\n\n${'Invoices. '.repeat(50)}\n\n`,
    `${'Travel. '.repeat(30)}\r\n\r\n`,
    'Pets.',
  ];
  expect(splitIntoParts(paragraphs.join(''))).toEqual(paragraphs);
});

it("does not mix a long paragraph's last words into the next", () => {
  expect(splitIntoParts(`${'Invoices. '.repeat(66)}\n\nPets.`).slice(1)).toEqual([
    'Invoices. Invoices. \n\n',
    'Pets.',
  ]);
});

it.each(['', 'A short note.'])('gives %j as its own one part', (text) => {
  expect(splitIntoParts(text)).toEqual([text]);
});
