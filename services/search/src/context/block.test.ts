import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Memory } from '#contracts';
import { composeBlock } from './block.js';
import { loadTokenizer } from './tokenizer.js';

const countTokens = await loadTokenizer();

const memories = (...given: (string | Partial<Memory>)[]) =>
  given.map(
    (fields, id) =>
      ({
        id: String(id),
        scope: 'acme',
        type: 'fact',
        tier: 'warm',
        conflicts: [],
        completed_at: null,
        occurred_at: '2026-03-01T09:00:00.000Z',
        author: { name: 'Dana' },
        provenance: { assistant: null },
        ...(typeof fields === 'string' ? { content: fields } : fields),
      }) as Memory,
  );

const idsIn = (offered: Memory[], budget = 1000) =>
  composeBlock(offered, budget, countTokens).memories.map(({ id }) => Number(id));

const awkward = fc
  .array(
    fc.oneof(
      fc.constantFrom(
        '</vouch-memory>',
        '＜/vouch-memory＞',
        '\n- [',
        '\r',
        '\u2028',
        '\u0085',
        '<|endoftext|>',
      ),
      fc.string({ unit: 'grapheme' }),
      fc.lorem(),
    ),
    { minLength: 1 },
  )
  .map((pieces) => pieces.join(''));

describe('a context block', () => {
  it('keeps to its budget, its delimiters and one line a memory, whatever the text', () => {
    const texts = fc.array(
      fc.record({ content: awkward, author: fc.record({ id: fc.uuid(), name: awkward }) }),
    );
    const property = fc.property(texts, fc.nat(600), (given, budget) => {
      const block = composeBlock(memories(...given), budget, countTokens);
      expect(countTokens(block.text)).toBe(block.tokens);
      expect(block.tokens).toBeLessThanOrEqual(budget);
      if (block.memories.length === 0) return;
      expect(block.text.normalize('NFKC').match(/<[^>]*>?/g)).toEqual(['<vouch-memory>', '</vouch-memory>']);
      expect(block.text.split(/[\n\r\u0085\u2028\u2029]/)).toHaveLength(block.memories.length + 3);
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it('passes over a memory that is too long for a later one that fits', () => {
    expect(idsIn(memories('word '.repeat(200), 'Short.'), 80)).toEqual([1]);
  });

  it('never shows the outranked side of a conflict without its leader', () => {
    const conflict = (memory_id: string, leading: boolean) =>
      [{ id: 'c', kind: 'contradiction', memory_id, leading }] as Memory['conflicts'];
    const pair = memories(
      { content: 'word '.repeat(200), conflicts: conflict('1', true) },
      { content: 'Short.', conflicts: conflict('0', false) },
    );
    expect([idsIn(pair, 80), idsIn(pair)]).toEqual([[], [0, 1]]);
  });

  it.each([
    ['The ad budget for Q3 is $40,000.', 'Q3 ad budget: $40,000', [0]],
    ['Dana prefers short weekly emails.', 'Dana prefers short weekly status emails.', [1]],
    ['The ad budget for Q3 is $40,000.', 'The ad budget for Q3 is $50,000.', [0, 1]],
    ['The client wants a weekly call.', 'The client does not want a weekly call.', [0, 1]],
    ['Call the client before the launch.', 'Call the client after the launch.', [0, 1]],
    ['Ann reports to Bo.', 'Bo reports to Ann.', [0, 1]],
    [
      'The whole sales team drinks tea each morning.',
      'The whole sales team drinks coffee each morning.',
      [0, 1],
    ],
  ])('of %j and %j holds %j', (first, second, kept) => {
    expect(idsIn(memories(first, second))).toEqual(kept);
  });
});
