import { describe, expect, it } from 'vitest';
import { judgeLocally } from './judge-locally.js';

const judge = (earlier, later, models, looking_for = 'any') =>
  judgeLocally({ earlier, later }, { looking_for, priority: 'background' }, models);

describe('C6 even if the model finds everything alike', () => {
  const credulous = { entail: async () => [{ entailment: 1, neutral: 0, contradiction: 0 }] };
  const filler = 'The review covered the whole programme and took most of the afternoon. '.repeat(20);

  it('a paraphrase is a duplicate, also inside a long note', async () => {
    expect(await judge('The shop closes at six.', 'The shop shuts at six.', credulous)).toBe('duplicate');
    expect(await judge(`${filler}The shop closes early.`, `${filler}The shop shuts early.`, credulous)).toBe(
      'duplicate',
    );
  });

  it.each([
    ['a number', 'The fee is 40 euros.', 'The fee is fifty euros.'],
    ['a sign', 'The margin is 4%.', 'The margin is -4%.'],
    ['a currency', 'The fee is $40.', 'The fee is €40.'],
    ['a unit', 'Notice is 3 weeks.', 'Notice is 3 months.'],
    ['the order of numbers', 'The team grew from 3 to 5.', 'The team grew from 5 to 3.'],
    ['a date', 'The fair opens on 3 May.', 'The fair opens on 3 June.'],
    ['a weekday', 'the fair opens on monday', 'the fair opens on friday'],
    ['a name', 'The deal with Lumo is signed.', 'The deal with Luma is signed.'],
    ['an opening name', 'Jon likes short decks.', 'John likes short decks.'],
    ['an address', 'Write to ana@example.com today.', 'Write to ana@example.org today.'],
    ['a language', 'The tool is written in C++.', 'The tool is written in C#.'],
    ['a negation', 'Ana eats fish.', 'Ana never eats fish.'],
    ['a negation in Chinese', '客户喜欢蓝色', '客户不喜欢蓝色'],
    ['roles', 'Ana reports to Tom.', 'Tom reports to Ana.'],
    ['roles in the passive', 'Ana hired Tom.', 'Ana was hired by Tom.'],
    ['a ranking', 'Ana prefers tea over coffee.', 'Ana prefers coffee over tea.'],
    ['a small word', 'Pay before delivery.', 'Pay after delivery.'],
    ['a question', 'The lease is signed.', 'The lease is signed?'],
    ['the end of a long note', `${filler}The fee is 40.`, `${filler}The fee is 50.`],
  ])('changing %s is no duplicate', async (_, earlier, later) => {
    expect(await judge(earlier, later, credulous, 'duplicates')).toBe('distinct');
    expect(await judge(later, earlier, credulous, 'duplicates')).toBe('distinct');
  });
});

describe('M3 with no inference', () => {
  const refuse = () => Promise.reject(new Error('A model was asked.'));

  it.each([
    ['duplicate', 'The budget is $50k.', 'Budget is $50,000'],
    ['duplicate', 'Ana prefers email over calls.', 'Ana prefers email to calls'],
    ['contradiction', 'The budget is $50k.', 'The budget is $60k.'],
    ['contradiction', 'The launch is on March 3.', 'The launch is on March 10.'],
    ['contradiction', 'The lease is signed.', 'The lease is not signed.'],
    ['distinct', 'Ana prefers email.', 'Tom prefers phone calls.'],
    ['distinct', 'Locker 3 is taken.', 'Locker 4 is taken.'],
    ['distinct', 'Ticket ENG-1 is open.', 'Ticket ENG-2 is closed.'],
    ['distinct', 'Imported note 17 about pricing.', 'Imported note 18 about pricing.'],
    ['distinct', 'The Q1 budget is $50k.', 'The Q2 budget is $60k.'],
  ])('finds %s: %s, %s', async (relation, earlier, later) => {
    expect(await judge(earlier, later, { embed: refuse, entail: refuse })).toBe(relation);
  });
});
