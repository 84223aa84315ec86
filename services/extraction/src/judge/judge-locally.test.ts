import { describe, expect, it } from 'vitest';
import { judgeLocally } from './judge-locally.js';

const judge = (earlier, later, models, looking_for = 'any') =>
  judgeLocally({ earlier, later }, { looking_for, priority: 'background' }, models);

const NO_ODDS = { replaces: 0, same: 0, both_hold: 0, completes: 0 };

describe('T1 P4 when the model is in some doubt', () => {
  const doubtful = (label) => ({ compare: async () => [{ ...NO_ODDS, [label]: 0.8, both_hold: 0.2 }] });
  const earlier = 'Ana rents a studio in Ghent.';
  const rambling =
    'Ana bought a houseboat, sold her kiln, joined a choir and hopes to teach weaving by spring.';

  it.each([
    ['replaces', 'Ana bought a houseboat.', 'replaces'],
    ['same', 'Ana has a studio.', 'known'],
  ])('"%s" stands for a short note, but not for one that says much else', async (label, short, verdict) => {
    expect(await judge(earlier, short, doubtful(label))).toBe(verdict);
    expect(await judge(earlier, rambling, doubtful(label))).toBe('both_hold');
  });
});

describe('T1 if the model finds a change in everything', () => {
  const alarmed = { compare: async () => [{ ...NO_ODDS, replaces: 1 }] };

  it.each([
    ['Ana Ruiz will send Acme the plan.', 'Tom Bell will send Birch the plan.', 'both_hold'],
    ['Ana Ruiz will send Acme the plan.', 'Tom Bell will send Acme the plan.', 'replaces'],
    ['Mei Ling Tan leads design.', 'Jean Luc Roy is now head of design.', 'replaces'],
    ['The office is on Old Kent Road in Leeds.', 'The office is on Bond Street in York.', 'replaces'],
  ])('it is not asked about other parties alone: %s %s', async (earlier, later, verdict) => {
    expect(await judge(earlier, later, alarmed)).toBe(verdict);
  });
});

describe('C6 even if the model finds everything alike', () => {
  const credulous = { compare: async () => [{ ...NO_ODDS, same: 1 }] };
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
    ['the past to the future', 'Brindle paid the invoice.', 'Brindle will pay the invoice.'],
    ['the perfect to the future', 'Ana has signed the lease.', 'Ana is going to sign the lease.'],
    ['the present to the past', 'Ana lives in Ghent.', 'Ana lived in Ghent.'],
    ['the present to the perfect', 'Ana pays the rent.', 'Ana has paid the rent.'],
    ['a negation', 'Ana eats fish.', 'Ana never eats fish.'],
    ['a negation in Chinese', '客户喜欢蓝色', '客户不喜欢蓝色'],
    ['roles', 'Ana reports to Tom.', 'Tom reports to Ana.'],
    ['roles in the passive', 'Ana hired Tom.', 'Ana was hired by Tom.'],
    ['a ranking', 'Ana prefers tea over coffee.', 'Ana prefers coffee over tea.'],
    ['a small word', 'Pay before delivery.', 'Pay after delivery.'],
    ['a question', 'The lease is signed.', 'The lease is signed?'],
    ['the end of a long note', `${filler}The fee is 40.`, `${filler}The fee is 50.`],
  ])('changing %s is no duplicate', async (_, earlier, later) => {
    expect(await judge(earlier, later, credulous, 'duplicates')).toBe('both_hold');
    expect(await judge(later, earlier, credulous, 'duplicates')).toBe('both_hold');
  });

  it('a changed amount is a change, and never already known', async () => {
    expect(await judge('The rent is $3,000.', 'The rent is $3,400.', credulous)).toBe('replaces');
    expect(await judge('The rent is $3,000.', 'Rent comes to $3k.', credulous)).not.toBe('replaces');
  });

  it('a repeat that may not be merged is only known', async () => {
    expect(await judge('Ana runs the Ghent shop.', 'Ana runs a shop.', credulous)).toBe('known');
  });
});

it('C6 does not merge a repeat that leaves something out', async () => {
  const full = 'The shop closes early and takes cash.';
  const models = {
    compare: async ([{ earlier }]) => [{ ...NO_ODDS, [earlier === full ? 'same' : 'both_hold']: 1 }],
  };
  expect(await judge(full, 'The shop closes early.', models)).toBe('known');
});

it.each([
  ['replaces', { replaces: 0.5, completes: 0.4, both_hold: 0.1 }],
  ['completes', { replaces: 0.4, completes: 0.5, both_hold: 0.1 }],
  ['both_hold', { replaces: 0.35, same: 0.35, both_hold: 0.3 }],
])('T1 X10 finds %s at the odds %o', async (verdict, odds) => {
  const models = { compare: async () => [{ ...NO_ODDS, ...odds }] };
  expect(await judge('Ana will book a room.', 'Ana booked a hall.', models)).toBe(verdict);
});

describe('M3 with no inference', () => {
  const refuse = () => Promise.reject(new Error('A model was asked.'));

  it.each([
    ['duplicate', 'The budget is $50k.', 'Budget is $50,000'],
    ['duplicate', 'Ana prefers email over calls.', 'Ana prefers email to calls'],
    ['replaces', 'The lease is signed.', 'The lease is not signed.'],
    ['replaces', 'Das Budget beträgt 40.000 Euro.', 'Das Budget beträgt 50.000 Euro.'],
    ['replaces', '项目预算是五十万元。', '项目预算是六十万元。'],
    ['replaces', 'Der Vertrag ist unterschrieben.', 'Der Vertrag ist nicht unterschrieben.'],
    ['both_hold', 'Die Rechnung 17 ist auf dem Weg.', 'Die Rechnung 18 ist auf dem Weg.'],
    ['both_hold', '小林喜欢喝咖啡。', '小林不喜欢喝茶。'],
    ['both_hold', 'Locker 3 is taken.', 'Locker 4 is taken.'],
  ])('finds %s: %s, %s', async (verdict, earlier, later) => {
    expect(await judge(earlier, later, { compare: refuse })).toBe(verdict);
  });
});
