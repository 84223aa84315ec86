import { describe, expect, it } from 'vitest';
import { CitedTurns } from './faithfulness.js';

/** Dana says it to Priya, on Wednesday 2024-05-15. */
function cite(text) {
  const chunk = { turn: 0, speaker: 'Dana Ortiz', role: null, text, at: null, is_new: true };
  const other = { ...chunk, turn: 1, speaker: 'Priya', text: 'Marcus has 12 vans.' };
  const source = { subject: null, occurred_at: new Date('2024-05-15T10:00:00Z'), chunks: [chunk, other] };
  return CitedTurns.of([{ chunk, quote: text }], source);
}

describe('X8 a rewording', () => {
  it.each([
    ['im vegetarian and my husband has a nut allergy', "Dana's husband has a nut allergy."],
    ['we use postgres on aws', 'The team uses Postgres on AWS.'],
    ['You take the budget of fifty thousand dollars.', 'Priya takes the budget of $50,000.'],
    ["I'll send it by Friday.", 'Dana Ortiz will send it by Friday 2024-05-17.'],
    ["I'll send it by Friday.", 'Dana will send it by 17 May 2024.'],
    ['The demo is tomorrow at 3pm.', 'The demo is on 2024-05-16 at 3pm.'],
    ['dinner on sat', 'Dana has a dinner on 2024-05-18.'],
    ["I'll pay by the end of the month.", 'Dana will pay by 2024-05-31.'],
    ['We launch next month.', 'The launch is in June 2024.'],
    ['We launch next month.', 'The launch is in 2024-06.'],
    ['We moved last year.', 'Dana moved in 2023.'],
    ['The audit runs June 3-5.', 'The audit runs from 2024-06-03 to 2024-06-05.'],
    ['We picked oak.', 'On 2024-05-15 the team picked oak.'],
    ['We deploy every week, never on Fridays.', 'Deploys are weekly, and not on Fridays.'],
    ['The bug is in src/billing/webhooks.ts', 'The bug is in webhooks.ts.'],
    ["I don't eat meat.", 'Dana is vegetarian.'],
    ['No, use pnpm.', 'Dana wants to use pnpm.'],
    ["We won't use Redis.", 'The team decided against using Redis.'],
    ['Ich schicke den Vertrag morgen an die Kunden.', 'Dana schickt den Vertrag am 2024-05-16 an den Kunde.'],
    ['我们决定把展会改到根特。', '展会改到根特。'],
  ])('of "%s" may be "%s"', async (said, content) => {
    const cited = await cite(said);
    expect([cited.bearOut(content), cited.areTranslatedBy(content)]).toEqual([true, false]);
  });

  it.each([
    ["He's a phone guy.", 'Marcus prefers the phone.'],
    ['We moved the fair.', 'The fair moved to Ghent.'],
    ['Mario runs the shop.', 'The shop is run by Maria.'],
    ['We have some vans.', 'Dana has 12 vans.'],
    ['We have some vans.', 'Dana has 15 vans.'],
    ['The budget is 50k.', 'The budget is 500k.'],
    ['The budget is €50.', 'The budget is $50.'],
    ["I'll send it tomorrow.", 'Dana will send it on 2024-05-17.'],
    ["I'll send it tomorrow.", 'Dana will send it on 2025-05-16.'],
    ["I'll send it soon.", 'Dana will send it by 20 May.'],
    ["I'll send it soon.", 'Dana will send it by Friday.'],
    ['The demo is tomorrow at 3pm.', 'The demo is on 2024-05-16 at 4pm.'],
    ['We use Redis.', 'The team does not use Redis.'],
    ["We won't use Redis.", 'The team will use Redis.'],
  ])('of "%s" may not be "%s"', async (said, content) => {
    expect((await cite(said)).bearOut(content)).toBe(false);
  });

  it.each([
    ['We moved\nthe fair.', 'Dana Ortiz: “We moved the fair.”'],
    ["I'll send it tomorrow.", "Dana Ortiz (2024-05-15): “I'll send it tomorrow.”"],
  ])('of "%s" gives way to %s', async (said, quotation) => {
    expect((await cite(said)).quotation()).toBe(quotation);
  });
});

it.each([
  ['我们决定把展会改到根特。', 'The fair moves to Ghent.'],
  ['Wir haben die Messe nach Gent verlegt.', 'The fair moves to Gent.'],
])('X2 "%s" is translated by "%s"', async (said, content) => {
  expect((await cite(said)).areTranslatedBy(content)).toBe(true);
});
