import { expect, it } from 'vitest';
import { parseNote } from './parse-note.js';

it.each([
  ['Remember: Dana prefers mornings', { content: 'Dana prefers mornings', quick: false }],
  ['quick note:  call the printer', { content: 'call the printer', quick: true }],
  ['Store as a decision: go with blue', { content: 'go with blue', type: 'decision' }],
  ['Save this as a task: send the deck', { content: 'send the deck', type: 'commitment' }],
  ['Store as customer feedback: too slow', { content: 'too slow', type: 'customer_feedback' }],
  ['The cap is $5,000, tag this as budget', { content: 'The cap is $5,000', tags: ['budget'] }],
  ['The cap is $5,000 tag this as budget', { content: 'The cap is $5,000', tags: ['budget'] }],
  ['The cap is $5,000 (tag this as budget).', { content: 'The cap is $5,000.', tags: ['budget'] }],
  [
    'The cap is $5,000. Tag it as budget, Q3 and "paid media".',
    { content: 'The cap is $5,000.', tags: ['budget', 'Q3', 'paid media'] },
  ],
  ['Tag this as budget: the cap is $5,000', { content: 'the cap is $5,000', tags: ['budget'] }],
  [
    'Store as a decision and tag this as budget: cap it',
    { content: 'cap it', type: 'decision', tags: ['budget'] },
  ],
  ['Remember: store as a lesson: test first', { content: 'test first', type: 'lesson', quick: false }],
  ['Store as a stakeholder note: Dana signs', { content: 'Dana signs', type: 'stakeholder' }],
  ['Log this as an action item - send the deck', { content: 'send the deck', type: 'commitment' }],
  ['Save as a to-do: send the deck', { content: 'send the deck', type: 'commitment' }],
  ['Save as a quick note: call Bo', { content: 'call Bo', quick: true }],
  ['Remember that Dana prefers mornings.', { content: 'Dana prefers mornings.', quick: false }],
  ['Please remember, Dana signs', { content: 'Dana signs', quick: false }],
  ['Quick note - call the printer', { content: 'call the printer', quick: true }],
  ['Quick note—call the printer', { content: 'call the printer', quick: true }],
  ['Quick note: -5% on renewals', { content: '-5% on renewals', quick: true }],
])('C4 reads %j', (text, expected) => {
  expect(parseNote(text)).toEqual(expected);
});

it.each([
  'Remember to water the plants',
  'Remember that time we missed the launch',
  'Remember that vendor from May? They closed.',
  'Quick note-taking is a skill we hire for',
  'Store as a private note: our margin is thin',
  'Store as a backup: the old drive',
  'When a ticket is urgent we tag it as priority',
  'If a lead goes cold, tag it as dormant',
  'Their slogan is "Quick note: buy now"',
])('C4 leaves %j as it is', (text) => {
  expect(parseNote(text)).toEqual({ content: text });
});
