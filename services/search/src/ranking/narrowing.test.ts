import { expect, it } from 'vitest';
import { narrowingOf } from './narrowing.js';

const read = (text: string) => narrowingOf(text, Date.UTC(2026, 5, 17, 12));
const lastWeek = { start: Date.UTC(2026, 5, 8), end: Date.UTC(2026, 5, 15) };

it.each([
  ['Show me all campaign outcomes', { types: ['campaign_outcome'], isRequest: true }],
  ['list our decisions and lessons learned', { types: ['decision', 'lesson'] }],
  ['What did we decide last week?', { types: ['decision'], period: lastWeek }],
  ['what happened last week?', { types: [], period: lastWeek }],
  ['what happened on 9 June?', { types: [], period: { start: Date.UTC(2026, 5, 9) } }],
  ['open commitments', { types: ['commitment'], isStillOpen: true }],
  ["what's overdue?", { isStillOpen: true, due: { end: Date.UTC(2026, 5, 17, 12) } }],
  [
    'which tasks are due in July?',
    { period: undefined, due: { start: Date.UTC(2026, 6), end: Date.UTC(2026, 7) } },
  ],
  ['what do I have next week?', { due: { start: Date.UTC(2026, 5, 22) } }],
  ['lessons', { types: ['lesson'], isRequest: false }],
  ['what do you know about me?', { isAboutAsker: true }],
  ['Tell me everything about the user', { isAboutAsker: true }],
  ['what do you remember?', { types: [], isAboutAsker: false }],
])('R8 reads %j as asking for a list', (text, narrowing) => {
  expect(read(text)).toMatchObject({ ...narrowing, topic: undefined });
});

it.each([
  ['Search for stakeholder information about Sarah', 'Sarah', ['stakeholder']],
  ['What did we decide about the rebrand?', 'the rebrand?', ['decision']],
  ['everything on Sarah', 'Sarah', []],
  ['notes on the plan for Lisbon', 'the plan for Lisbon', []],
])('R8 reads %j as being about %j', (text, topic, types) => {
  expect(read(text)).toMatchObject({ topic, types });
});

it.each([
  'when are we open?',
  'piano lessons',
  'trade show',
  'when is the rent due?',
  'the decision tree for refunds',
  'who is it about?',
  'search',
  'May',
  '?!',
])('R8 leaves %j as it is', (text) => {
  expect(read(text)).toMatchObject({ topic: text, types: [], isAboutAsker: false });
});
