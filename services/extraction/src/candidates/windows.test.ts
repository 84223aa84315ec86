import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { grounder } from './grounding.js';
import { sizeOfWindow, windowsOf } from './windows.js';

const chunk = (text, turn = 0, is_new = true) => ({
  text,
  turn,
  is_new,
  speaker: 'Ana',
  role: null,
  at: null,
});

it('X6 windows fit, and hold all new text as new exactly once', () => {
  const turn = fc.tuple(fc.integer({ min: 1, max: 150 }), fc.boolean());
  const property = fc.property(
    fc.array(turn, { maxLength: 30 }),
    fc.integer({ min: 1_000, max: 5_000 }),
    (turns, size) => {
      const chunks = turns.map(([count, isNew], index) =>
        chunk(`Sentence of turn ${index}. `.repeat(count), index, isNew),
      );
      const newText = (list) => list.flatMap(({ is_new, text }) => (is_new ? text : [])).join('');
      const windows = windowsOf(chunks, size);
      expect(newText(windows.flat())).toBe(newText(chunks));
      expect(windows.filter((window) => sizeOfWindow(window) > size)).toEqual([]);
    },
  );
  fc.assert(property, { seed: 4, numRuns: 50 });
});

it('X4 a window opens with the end of a long turn that its first may answer', () => {
  const long = chunk(`${'It is all quite fine. '.repeat(21)}Option 2 is oak.`, 1);
  const [, second] = windowsOf(
    [chunk('Which wood? '.repeat(33)), long, chunk('Go with 2, then. '.repeat(3), 2)],
    1_000,
  );
  expect(second).toMatchObject([{ is_new: false, text: expect.stringMatching(/is oak\.$/) }, { turn: 2 }]);
});

describe('a quote', () => {
  const ground = grounder([
    chunk('We chose oak.', 0, false),
    chunk('İyi! We’ll ship\non  Friday, I hope.', 1),
    { ...chunk('Shall I book the ferry?', 2), role: 'assistant' },
    chunk('Yes.', 3),
  ]);
  const cite = (...quotes) =>
    ground(quotes.map((quote) => ({ quote, turn: 7 })))?.map(({ chunk, quote }) => [chunk.turn, quote]);

  it("X3 comes back in the source's own characters, with the turn that has it", () => {
    expect(cite("we'll ship on Friday.")).toEqual([[1, 'We’ll ship\non  Friday']]);
  });

  it.each(['We will ship on Monday', 'We chose oak.', '', 'I'])('X3 is refused when it is "%s"', (quote) => {
    expect(cite(quote)).toBeUndefined();
  });

  it("X4 of an assistant counts only with a person's later one", () => {
    expect(cite('Yes', 'book the ferry', 'Yes')).toEqual([
      [2, 'book the ferry'],
      [3, 'Yes'],
    ]);
    expect(cite('book the ferry')).toBeUndefined();
    expect(cite('I hope', 'book the ferry')).toBeUndefined();
    expect(cite('Yes', 'book the train')).toBeUndefined();
  });
});
