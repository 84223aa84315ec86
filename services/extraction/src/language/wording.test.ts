import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hesitates, withoutFiller, withoutMarkup } from './filler.js';
import { languageOf } from './language.js';
import { sentencesOf } from './sentences.js';

describe('X2 filler', () => {
  it.each([
    ["Um, we're we're gonna use the the st steel frame.", "We're going to use the steel frame."],
    ["It's, you know, kind of expensive.", "It's expensive."],
    ['Um, we go with option b then.', 'We go with option b then.'],
  ])('is dropped from %s', (said, fluent) => {
    expect(withoutFiller(said, hesitates(said))).toBe(fluent);
  });

  it.each([
    'The gap is 5 mm wide.',
    'Ana flew to Bora Bora.',
    'This kind of deal is rare.',
    'The code is 44 44 12.',
  ])('is not found in %s', (text) => expect(withoutFiller(text, false)).toBe(text));

  it('includes Markdown', () => {
    expect(withoutMarkup('- [ ] Read **the** [brief](https://example.com/a)')).toBe('Read the brief');
  });
});

describe('sentences', () => {
  it('end at a full stop or a list item, but not at an abbreviation or a wrapped line', () => {
    expect(sentencesOf('Dr. Rao paid $1.50 on Jan. 5. It was\nlate.\n- One\n- Two\n好。行。')).toEqual([
      'Dr. Rao paid $1.50 on Jan. 5.',
      'It was\nlate.',
      '- One',
      '- Two',
      '好。',
      '行。',
    ]);
  });

  it('X3 are short, verbatim, and together lose nothing', () => {
    const piece = fc.constantFrom(
      'word ',
      'Dr. ',
      '. ',
      '\n',
      '。',
      '😀',
      ' and ',
      'x'.repeat(200),
      '?! ',
      'A',
    );
    const property = fc.property(fc.array(piece, { maxLength: 200, size: 'max' }), (pieces) => {
      const text = pieces.join('');
      const sentences = sentencesOf(text);
      expect(
        sentences.filter((one) => !text.includes(one) || one.length > 480 || !one.isWellFormed()),
      ).toEqual([]);
      expect(sentences.join('').replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
    });
    fc.assert(property, { seed: 4, numRuns: 100 });
  });
});

it.each([
  ['Ship it', 'en'],
  ['José met Zoë at the café.', 'en'],
  ['Wir treffen uns um drei.', 'de'],
  ['Je pars à Lyon.', 'fr'],
  ['明日は休みです', 'ja'],
  ['我喜欢茶', 'zh'],
])('takes %s for %s', (text, language) => {
  expect(languageOf(text)).toBe(language);
});
