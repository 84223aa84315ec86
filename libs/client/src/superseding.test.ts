import { expect, it } from 'vitest';
import { supersedingWarnings } from './superseding.js';

const forAll = { scope: 'general', subject: null, sensitivity: 'open', flags: [] };
const warningsOf = (old, next) => supersedingWarnings({ ...forAll, ...old }, { ...forAll, ...next });

it.each([
  ['the same readers', {}, {}],
  ['the same end user', { subject: 'dana' }, { subject: 'dana' }],
  ['everyone, in place of one end user', { subject: 'dana' }, {}],
  ['a lower sensitivity', { sensitivity: 'internal' }, { sensitivity: 'sensitive', flags: ['pii'] }],
])('T3 has no warning when the new memory is for %s', (_, old, next) => {
  expect(warningsOf(old, next)).toEqual([]);
});

it.each([
  ['another scope', {}, { scope: 'acme' }, /Readers of general .* in acme/],
  ['one end user', {}, { subject: 'dana' }, /for everyone.* only about dana/],
  ['another end user', { subject: 'lee' }, { subject: 'dana' }, /for lee.* only about dana/],
  ['a higher sensitivity', { sensitivity: 'sensitive' }, { sensitivity: 'internal' }, /is internal/],
  ['people only', {}, { flags: ['injection'] }, /^Assistants/],
])('T3 warns when the new memory is for %s', (_, old, next, warning) => {
  expect(warningsOf(old, next)).toEqual([expect.stringMatching(warning)]);
});

it('T3 gives every reason', () => {
  expect(warningsOf({}, { scope: 'acme', subject: 'dana', sensitivity: 'sensitive' })).toHaveLength(3);
});
