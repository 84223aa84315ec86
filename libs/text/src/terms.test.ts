import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { termsOf } from './terms.js';

describe('termsOf', () => {
  it('reads ASCII the same whether or not other letters stand beside it', () => {
    const piece = fc.oneof(
      fc.string({ unit: 'binary-ascii', maxLength: 3 }),
      fc.constantFrom('C++', 'f#', "isn't", 'IT', '1,000', 'the', '-', ' '),
    );
    const agrees = fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      expect(termsOf(`${pieces.join('')} ж`)).toEqual([...termsOf(pieces.join('')), 'ж']);
    });
    fc.assert(agrees, { seed: 1, numRuns: 1000 });
  });

  it.each([
    ['The launches were planned', 'planning a launch'],
    ['We bought it for the children', 'buy for a child'],
    ['Zoë Müller met Søren in Łódź', 'zoe muller soren lodz'],
    ["Dana's plan isn't final", 'Dana’s final plan'],
    ['Blocked by ENG-1234.', 'eng-1234'],
    ['Blocked by ENG-1234.', 'ENG1234'],
    ['Blocked by ＥＮＧ－１２３４', '1234'],
    ['The budget is $40,000', '40000'],
    ['Write to dana@example.com', 'dana@example.com'],
    ['客户希望下周一开会讨论预算', '预算'],
    ['她养了一只猫', '猫'],
    ['田中さんは東京オフィスで働いています', '東京オフィス'],
    ['担当はさくらです', '担当'],
    ['担当はさくらです', 'さくら'],
    ['请使用Slack联系', 'slack'],
    ['ลูกค้าต้องการประชุมวันจันทร์', 'ประชุม'],
    ['예산은 다음 주에 확정됩니다', '예산'],
    ['बजट सोमवार को तय होगा', 'सोमवार'],
    ['Ask IT for a laptop', 'IT'],
    ['The engine is written in C++', 'c++'],
  ])('finds %j by %j', (note, query) => {
    expect(termsOf(query)).not.toEqual([]);
    expect(termsOf(note)).toEqual(expect.arrayContaining(termsOf(query)));
  });

  it.each([
    ["What is it, and why didn't they?", []],
    ['Q3 sales of the S3', ['q3', 'sale', 's3']],
    ['v2.4.1', ['v2', '4', '1', 'v2.4.1']],
    ['Will starts in May', ['will', 'start', 'may']],
    ['constructor', ['constructor']],
  ])('reads %j as %j', (text, terms) => {
    expect(termsOf(text)).toEqual(terms);
  });

  it('yields only terms that Postgres can store and index', () => {
    const texts = fc
      .string({ unit: 'binary', maxLength: 40 })
      .map((text) => text + text.slice(-2).repeat(80));
    fc.assert(
      fc.property(texts, (text) =>
        termsOf(text).every((term) => /^[^\0]{1,64}$/u.test(term) && term.isWellFormed()),
      ),
      { seed: 1 },
    );
  });
});
