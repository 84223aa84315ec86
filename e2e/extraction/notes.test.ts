import { beforeAll, expect, it } from 'vitest';
import { newWorkspace } from '../../testing/e2e/index.js';

let owner;
beforeAll(async () => {
  owner = await newWorkspace();
});

const store = (content, subject) => owner.ok.post('/memories', { content, subject });

it('C1 C2 tells the eleven types apart', async () => {
  const notes = {
    decision: 'We agreed to lease the riverside unit.',
    fact: 'The riverside unit has 400 square metres.',
    preference: 'Ines likes her briefings on one page.',
    commitment: 'Karl will order the shelving by Thursday.',
    stakeholder: 'Ruth Amari is head of logistics and our main contact.',
    campaign_outcome: 'The leaflet campaign brought 210 sign-ups at $4 each.',
    question: 'Who pays for the loading ramp?',
    customer_feedback: 'Customers complain that the tracking page is confusing.',
    process: 'Every delivery is first weighed, then logged and shelved.',
    lesson: 'We learned that we should have measured the doors first.',
    correction: 'Correction: the rent is 900 euros, not 800.',
  };
  const { items } = await owner.ok.post('/memories/batch', {
    items: Object.values(notes).map((content) => ({ content })),
  });
  expect(items.map(({ memory }) => memory.type)).toEqual(Object.keys(notes));
});

it('C1 stores what it cannot classify as a fact, with confidence 0.8', async () => {
  expect((await store('Tangerine')).memory).toMatchObject({ type: 'fact', confidence: 0.8 });
});

it('summarises a long note by its main point', async () => {
  const point = 'We decided to move the depot to the riverside unit in autumn.';
  const { memory } = await store(
    `Thanks everyone for joining today. It was good to see you all again after the break. ${point} The old depot floods. Let me know if you have any questions about it.`,
  );
  expect(memory.summary).toBe(point);
});

it('C6 merges a paraphrase, but rewordings do not snowball into another claim', async () => {
  // A write does not wait for the judging model to load. The check for conflicts does, so it goes first.
  await store('The gate is open.', 'warm-up');
  await store('The gate is closed.', 'warm-up');
  await owner.idle();

  const first = await store('The board approved the new tariff.', 'snowball');
  const second = await store('The new tariff was approved by the board.', 'snowball');
  expect(second).toMatchObject({ status: 'updated', memory: { id: first.memory.id } });
  expect((await store('The new tariff was approved by the board and the bank.', 'snowball')).status).toBe(
    'created',
  );
});

it('M3 opens a conflict for a changed fact, and none for notes that are only related', async () => {
  const pairs = {
    amount: ['The budget is $50k.', 'The budget is $60k.'],
    date: ['The launch is on March 3.', 'The launch is on March 10.'],
    choice: ['Dana prefers email.', 'Dana prefers phone calls.'],
    'two people': ['Dana prefers email.', 'Tom prefers phone calls.'],
    'two topics': ['Dana prefers email.', 'Dana prefers dark mode.'],
    'two tickets': ['Ticket 4411 is open.', 'Ticket 4412 is closed.'],
    template: ['Note 17 about the budget.', 'Note 18 about the budget.'],
  };
  const items = Object.entries(pairs).flatMap(([subject, notes]) =>
    notes.map((content) => ({ content, subject, scope: 'general' })),
  );
  await owner.ok.post('/memories/batch', { items });
  await owner.idle();

  const memories = await owner.all('/memories?scope=general');
  const inConflict = memories.filter(({ conflicts }) => conflicts.length > 0).map(({ subject }) => subject);
  expect(new Set(inConflict)).toEqual(new Set(['amount', 'date', 'choice']));
  expect(memories.filter(({ is_current }) => is_current)).toHaveLength(items.length);
});
