import { describe, expect, it } from 'vitest';
import { resolveDates } from './dates.js';

const WEDNESDAY = new Date('2026-03-04T22:30:00Z');
const resolve = (text, options = {}) =>
  resolveDates(text, WEDNESDAY, { language: 'en', isHabit: false, ...options });

describe('X2 dates', () => {
  it.each([
    ['Tom will call tomorrow at 3pm.', 'Tom will call on 2026-03-05 at 3pm.'],
    ['The plan is due by Friday.', 'The plan is due by Friday 2026-03-06.'],
    ['Tom will call on Monday.', 'Tom will call on Monday 2026-03-09.'],
    ['Tom called on Monday.', 'Tom called on Monday 2026-03-02.'],
    ['The team decided to launch on Monday.', 'The team decided to launch on Monday 2026-03-09.'],
    ['It ships next Tuesday.', 'It ships on Tuesday 2026-03-10.'],
    ['Yesterday the board met.', 'On 2026-03-03 the board met.'],
    ['Ana signed last week.', 'Ana signed in the week of 2026-02-23.'],
    ['Ana moves next month.', 'Ana moves in April 2026.'],
    ['Ana joined two years ago.', 'Ana joined in 2024.'],
    ['Ana will reply in two weeks.', 'Ana will reply on 2026-03-18.'],
    ['Tom will pay by the end of the month.', 'Tom will pay by the end of March 2026.'],
    ['The audit is next quarter.', 'The audit is Q2 2026.'],
    ['The launch is on April 14.', 'The launch is on April 14, 2026.'],
    ['Tom will file by 10 January.', 'Tom will file by 10 January 2027.'],
  ])('resolves %s', async (text, resolved) => {
    expect(await resolve(text)).toBe(resolved);
  });

  it.each([
    'The team meets every Friday.',
    'The office is shut on Fridays.',
    'The launch is on April 14, 2027.',
    "Ana's birthday is on 9 August.",
    'The team built it in two weeks.',
    'Sales peak in the last week of March.',
    'The Black Friday offer sold out.',
    'The top 10 may change.',
    'The ad runs in USA Today.',
    'The fair runs Feb 8-10.',
    'Nov 1 - Nov 15, 2023: set-up.',
    'The venue for the fair, 11 September.',
    'The slogan is "Build tomorrow today".',
  ])('leaves %s', async (text) => {
    expect(await resolve(text)).toBe(text);
  });

  it('X8 keeps the words of a quotation, and adds the date', async () => {
    expect(await resolve('We ship on Friday, not 3 May.', { isQuotation: true })).toBe(
      'We ship on Friday [2026-03-06], not 3 May [2026].',
    );
  });

  it("leaves a habit's weekday", async () => {
    expect(await resolve('Ana prefers calls on Friday.', { isHabit: true })).toBe(
      'Ana prefers calls on Friday.',
    );
  });

  it('adds the date in other languages, and knows a morning from tomorrow', async () => {
    expect(await resolve('Ich rufe morgen an.', { language: 'de' })).toBe('Ich rufe morgen (2026-03-05) an.');
    expect(await resolve('Ich arbeite am Morgen.', { language: 'de' })).toBe('Ich arbeite am Morgen.');
    expect(await resolve('Lo envío el lunes.', { language: 'es' })).toContain('(2026-03-09)');
  });
});
