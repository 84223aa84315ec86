import { expect, it } from 'vitest';
import { inThirdPerson } from './first-person.js';
import { loadGrammar } from './grammar.js';

const grammar = await loadGrammar();

it.each([
  ['I really prefer email.', 'Ana really prefers email.'],
  ["I don't fly, and my boss knows.", "Ana doesn't fly, and their boss knows."],
  ['im vegan and my son is not.', 'Ana is vegan and their son is not.'],
  ['I told Tom that my van broke.', "Ana told Tom that Ana's van broke."],
  ['I agreed to the terms.', 'Ana agreed to the terms.'],
  ['I reply quickly.', 'Ana replies quickly.'],
  ["I'd never flown.", 'Ana had never flown.'],
  ["I'd rather walk.", 'Ana would rather walk.'],
  ["I own a van and I'm selling it.", 'Ana owns a van and is selling it.'],
  ['I heard the shop closed and I moved.', 'Ana heard the shop closed and they moved.'],
  ['I left because I was cold.', 'Ana left because they were cold.'],
  ['I sold the goats because I was tired.', 'Ana sold the goats because Ana was tired.'],
  ["I live in Leeds and don't drive.", "Ana lives in Leeds and doesn't drive."],
  ['The slogan is "We care".', 'The slogan is "We care".'],
  ['Disk I/O in us-east-1 is slow, i.e. costly.', 'Disk I/O in us-east-1 is slow, i.e. costly.'],
  ['The Phase I trial ended.', 'The Phase I trial ended.'],
])('X2 names the speaker of "%s"', (said, named) => {
  expect(inThirdPerson(said, 'Ana', grammar)).toBe(named);
});

it.each([
  'We brought testing in-house.',
  'Marcus will be your contact.',
  'Tom and I share a desk.',
  'I read the contract.',
  'Never call me before ten.',
])('X8 does not guess at "%s"', (said) => {
  expect(inThirdPerson(said, 'Ana', grammar)).toBeNull();
});

it('takes a name literally', () => {
  expect(inThirdPerson('I like tea.', '$& $1', grammar)).toBe('$& $1 likes tea.');
});
