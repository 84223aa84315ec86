import { expect, it } from 'vitest';
import { periodNamedIn } from './period.js';

const wednesday = Date.UTC(2026, 5, 17, 23, 30);

it.each([
  ['Who called on May 3, 2023?', '2023-05-03', '2023-05-04'],
  ['what happened on 9 October, 2022', '2022-10-09', '2022-10-10'],
  ['notes of 2026-02-28', '2026-02-28', '2026-03-01'],
  ['spend in December 2025', '2025-12-01', '2026-01-01'],
  ['decisions in April', '2026-04-01', '2026-05-01'],
  ['hires in 2024', '2024-01-01', '2025-01-01'],
  ['what did we agree yesterday', '2026-06-16', '2026-06-17'],
  ['what did we agree last week', '2026-06-08', '2026-06-15'],
  ['complaints last month', '2026-05-01', '2026-06-01'],
  ['the call two days ago', '2026-06-15', '2026-06-16'],
])('reads the period of %j', (query, start, end) => {
  expect(periodNamedIn(query, wednesday)).toMatchObject({ start: Date.parse(start), end: Date.parse(end) });
});

it.each([
  'May I see the budget?',
  'who sat in a second meeting',
  'order 2024',
  '9000 years ago',
  '999999999 years ago',
])('finds no period in %j', (query) => {
  expect(periodNamedIn(query, wednesday)).toBeUndefined();
});
