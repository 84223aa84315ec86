import { expect, it } from 'vitest';
import { dueDateIn } from './due-date.js';

const TUESDAY = new Date('2026-03-10T09:00:00Z');
const dueIn = (content, type = 'commitment') =>
  dueDateIn({ content, type, occurred_at: TUESDAY })?.toISOString();

it.each([
  ['Jonas will send the plan by Friday.', '2026-03-13'],
  ['Jonas will send the plan by Friday 2026-03-20.', '2026-03-20'],
  ['Call Dana tomorrow', '2026-03-11'],
  ['Send the April report by 20 March, for the launch on 1 June.', '2026-03-20'],
  ['The invoice was due 2026-02-01.', '2026-02-01'],
  ['Renew the domain by 5 January.', '2027-01-05'],
  ['Pay by 20/04/2026.', '2026-04-20'],
  ['Pay by 4/2/26.', '2026-04-02'],
  ['Reply within two weeks.', '2026-03-24'],
  ['Ship it next week.', '2026-03-22'],
  ['Ship it in the week of 2026-03-16.', '2026-03-22'],
  ['Pay by the end of the month.', '2026-03-31'],
  ['Hire a designer in May 2026.', '2026-05-31'],
])('reads %j as due at the end of %s', (content, day) => {
  expect(dueIn(content)).toBe(`${day}T23:59:59.999Z`);
});

it('keeps a time of day', () => {
  expect(dueIn('Send the deck by 3pm on Thursday.')).toBe('2026-03-12T15:00:00.000Z');
});

it.each([
  'Jonas will send a second draft now.',
  'Jonas may send the March report.',
  'Pay by 02/04/2026.',
  'Send the figures every Monday.',
  'Run the ads for two weeks.',
  'Write up what we agreed yesterday.',
])('finds no deadline in %j', (content) => {
  expect(dueIn(content)).toBeUndefined();
});

it('gives only commitments a deadline', () => {
  expect(dueIn('The launch is on Friday.', 'fact')).toBeUndefined();
});
