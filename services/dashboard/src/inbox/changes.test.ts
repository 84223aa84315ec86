import { expect, it } from 'vitest';
import { changesOf, planApprovals } from './changes.js';

const audience = { scope: 'general', subject: null, sensitivity: 'open' };
const rent = { memory_id: 'rent', content: 'The rent is $3,000.', ...audience };
const proposal = (id, fields = {}) => ({
  id,
  content: id,
  ...audience,
  flags: [],
  replaces: [rent],
  ...fields,
});
const reviewer = { canWrite: (scope) => scope !== 'publishable', scopeName: (scope) => scope };
const sent = (candidates, draft = {}) =>
  planApprovals(candidates, () => draft, reviewer).approvals.map(({ supersedes }) => supersedes);

it('ends a memory once, however many of the proposals replace it', () => {
  expect(sent([proposal('first'), proposal('second')])).toEqual([['rent'], undefined]);
});

it('spares a memory that the reviewer cannot write to', () => {
  const scope = 'publishable';
  expect(sent([proposal('new', { scope, replaces: [{ ...rent, scope }] })])).toEqual([undefined]);
});

it('T3 honours a tick only under the warnings that it was made with', () => {
  const candidate = proposal('new', { subject: 'dana' });
  const [{ memory, warnings }] = changesOf(candidate, {}, reviewer);
  const choices = { rent: { memory, supersede: true, seen: warnings } };
  expect(sent([candidate])).toEqual([undefined]);
  expect(sent([candidate], { choices })).toEqual([['rent']]);
  expect(sent([candidate], { choices, scope: 'acme' })).toEqual([undefined]);
});
