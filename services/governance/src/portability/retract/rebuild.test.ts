import { expect, it } from 'vitest';
import { rebuild } from './rebuild.js';

const FIRST = {
  change: 'created',
  retracted: false,
  content: 'The budget is 40,000.',
  type: 'fact',
  tags: ['budget'],
  metadata: {},
  flags: [],
  sensitivity: 'open',
  injection_cleared: false,
  is_current: true,
  completed_at: null,
  provenance: { session_id: 'first' },
};

/** Retracts the versions marked `bad`. Each version is given as what it changed. */
function retract(first, ...changes) {
  const history = [{ ...FIRST, ...first }];
  for (const change of changes)
    history.push({ ...history.at(-1), change: 'edited', bad: false, retracted: false, ...change });
  return rebuild(history.at(-1), history, ({ bad }) => bad);
}

const merged = (content, more) => ({
  change: 'merged',
  content,
  provenance: { session_id: content },
  ...more,
});

it('hides a memory that nobody else stated, even if someone amended it', () => {
  expect(retract({ bad: true })).toBe('hide');
  expect(retract({ bad: true }, { tags: ['budget', 'q3'] })).toBe('hide');
});

it('leaves such a memory alone when it is hidden already', () => {
  expect(retract({ bad: true }, { change: 'hidden', is_current: false })).toBeUndefined();
});

it('keeps a memory that someone else stated again', () => {
  expect(retract({ bad: true }, merged('Budget: 40,000.'))).toBeUndefined();
});

it("takes back a merge's wording and provenance, and keeps a later change of type", () => {
  expect(retract({}, merged('Budget: 40k.', { bad: true }), { type: 'decision' })).toMatchObject({
    content: FIRST.content,
    provenance: FIRST.provenance,
    type: 'decision',
  });
});

it('keeps a later rewording, on the provenance from before the merge', () => {
  expect(retract({}, merged('Budget: 40k.', { bad: true }), { content: 'It is 45,000.' })).toMatchObject({
    content: 'It is 45,000.',
    provenance: FIRST.provenance,
  });
});

it("removes the retracted tags, and keeps others' additions and removals", () => {
  const patch = retract({}, { tags: ['budget', 'spam'], bad: true }, { tags: ['spam', 'q3'] });
  expect(patch).toMatchObject({ tags: ['q3'] });
});

it('brings back what a retracted version hid or completed', () => {
  expect(retract({}, { change: 'hidden', is_current: false, bad: true })).toMatchObject({ is_current: true });
  const done = { change: 'completed', completed_at: new Date(), bad: true };
  expect(retract({ type: 'commitment' }, done)).toMatchObject({ completed_at: null });
});

it('drops the flags of the retracted text, and the sensitivity that it raised', () => {
  const leak = { content: 'Call 555 0100.', flags: ['pii'], sensitivity: 'sensitive', bad: true };
  expect(retract({}, leak)).toMatchObject({ content: FIRST.content, flags: [], sensitivity: 'open' });
  expect(retract({}, leak, { tier: 'hot' })).toMatchObject({ sensitivity: 'open' });
  expect(retract({}, leak, { sensitivity: 'internal' })).toMatchObject({ sensitivity: 'internal' });
});

it('does not carry the clearing of a flag over to another text', () => {
  const cleared = { change: 'cleared', flags: [], injection_cleared: true };
  const patch = retract({ flags: ['injection'] }, { content: 'Harmless.', bad: true }, cleared);
  expect(patch).toMatchObject({ content: FIRST.content, flags: ['injection'], injection_cleared: false });
});

it('does not bring back what an earlier retraction took out', () => {
  const earlier = [
    merged('Budget: 40k.', { retracted: true }),
    { change: 'reverted', content: FIRST.content, provenance: FIRST.provenance, retracted: true },
  ];
  expect(retract({}, ...earlier, { type: 'decision', bad: true })).toMatchObject({
    content: FIRST.content,
    type: 'fact',
  });
});

it('takes back retracted metadata with its marks, and keeps what others added since', () => {
  const marked = { flags: ['pii'], sensitivity: 'sensitive' };
  const bad = { bad: true, metadata: { plan: 'pro', mail: 'dana@example.com' }, ...marked };
  expect(retract({ metadata: { plan: 'free' } }, bad)).toMatchObject({ flags: [], sensitivity: 'open' });
  const later = { metadata: { ...bad.metadata, seats: 5 } };
  expect(retract({ metadata: { plan: 'free' } }, bad, later).metadata).toEqual({ plan: 'free', seats: 5 });
});
