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

describe('X3 a quote', () => {
  const ground = grounder([
    chunk('We chose oak.', 0, false),
    chunk('İyi! We’ll ship\non  Friday, I hope.', 1),
  ]);

  it("comes back in the source's own characters, with the turn that has it", () => {
    expect(ground("we'll ship on Friday.", 7)).toEqual({
      quote: 'We’ll ship\non  Friday',
      speaker: 'Ana',
      turn: 1,
    });
  });

  it.each(['We will ship on Monday', 'We chose oak.', '', 'I'])('is refused when it is "%s"', (quote) => {
    expect(ground(quote, 1)).toBeUndefined();
  });
});
