import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readingsOf } from './passages.js';
import { statementsOf, textOf } from './statements.js';

const session = (...turns) =>
  statementsOf({
    kind: 'session',
    chunks: turns.map(([role, text], turn) => ({ turn, role, text, speaker: null, at: null, is_new: true })),
  });

it('X1 puts every statement in one core, and no passage is too long for the model', () => {
  const piece = fc.constantFrom('a ', 'word ', '. ', '\n', '好。', 'a '.repeat(239), `${'x'.repeat(300)} `);
  const text = fc.array(piece, { maxLength: 60, size: 'max' }).map((pieces) => pieces.join(''));
  const turns = fc.array(fc.tuple(fc.constantFrom('user', 'assistant'), text), { maxLength: 8 });
  const property = fc.property(turns, (said) => {
    const statements = session(...said);
    const readings = readingsOf(statements);
    expect(readings.flatMap(({ core }) => core)).toEqual(statements);
    for (const { passage } of readings) {
      expect(passage.reduce((sum, { words }) => sum + words.length + 4, 0)).toBeLessThanOrEqual(500);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 60 });
});

it('X4 X9 reads the middle of a long turn with its opening and with the reply', () => {
  const middle = Array.from({ length: 200 }, (_, line) => `This is line ${line}.`).join(' ');
  const readings = readingsOf(session(['assistant', `Here is a draft. ${middle}`], ['user', 'Scrap that.']));
  const reading = readings.find(({ core }) => core.map(textOf).includes('This is line 100.'));
  expect(reading.statements.map(textOf)).toEqual(expect.arrayContaining(['Here is a draft.', 'Scrap that.']));
  expect(reading.statements.length).toBeLessThan(100);
});
