import { beforeAll, expect, it } from 'vitest';
import { newWorkspace } from '../../testing/e2e/index.js';

// None of these pairs is among the judge's training examples.
const CHANGES = [
  ['Mira lives in Ghent.', 'Mira moved to Porto.'],
  ['Mira works at Brindle.', 'Mira now works at Calloway.'],
  ['Jonas is working on the Falcon project.', 'Jonas is now working on the Heron project.'],
  ['The weekly sync is on Tuesdays.', 'The weekly sync has moved to Thursdays.'],
  ['We use Postgres for the orders service.', 'We migrated the orders service from Postgres to MySQL.'],
  ['小林喜欢喝咖啡。', '小林不喜欢喝咖啡。'],
  ['The lease is signed.', 'The lease is not signed.'],
];
const COMPATIBLE = [
  ['Jonas owns a dog.', 'Jonas owns a cat.'],
  ['The API depends on the auth library.', 'The API depends on the logging library.'],
  ['Revenue in 2023 was $2 million.', 'Revenue in 2024 was $3 million.'],
  ['Ana prefers email.', 'Tom prefers phone calls.'],
  ['Imported note 17 about pricing.', 'Imported note 18 about pricing.'],
  ['Ticket ENG-1 is open.', 'Ticket ENG-2 is closed.'],
  ['The Q1 budget is $50k.', 'The Q2 budget is $60k.'],
  [
    'Oda said: "Last Friday [2024-05-10] I finally took my nephews to a climbing hall."',
    'Oda said: "Since we spoke, I took my nephews to the aquarium yesterday [2024-06-02]."',
  ],
  [
    'The user has a weekly call with their mentor Ilya, a retired surveyor, every Tuesday at 9 AM.',
    'The user has been doing site visits with Bea every Thursday at 3 PM, which has cut their rework by 30%.',
  ],
];
const OTHER_TENSES = [
  ['Brindle paid the invoice.', 'Brindle will pay the invoice.'],
  ['Jonas will sign the contract.', 'Jonas signed the contract.'],
];

let owner, memories;
beforeAll(async () => {
  owner = await newWorkspace();
  // A write does not wait for the model to load. The check for conflicts does, so the other tenses go after it.
  for (const pairs of [[...CHANGES, ...COMPATIBLE], OTHER_TENSES]) {
    for (const pair of pairs) {
      for (const content of pair) await owner.ok.post('/memories', { content, subject: pair[0] });
    }
    await owner.idle();
  }
  memories = await owner.all('/memories');
});

const about = (subject) => memories.filter((memory) => memory.subject === subject);
const conflictCounts = (subject) => about(subject).map(({ conflicts }) => conflicts.length);

it.each(CHANGES)('M3 opens a conflict between "%s" and "%s"', (earlier) => {
  expect(conflictCounts(earlier)).toEqual([1, 1]);
});

it.each(COMPATIBLE)('M3 opens no conflict between "%s" and "%s"', (earlier) => {
  expect(conflictCounts(earlier)).toEqual([0, 0]);
});

it.each(OTHER_TENSES)('C6 keeps both "%s" and "%s"', (earlier, later) => {
  expect(new Set(about(earlier).map(({ content }) => content))).toEqual(new Set([earlier, later]));
});

it('C6 does not take news that a promise was kept for the promise', async () => {
  await owner.ok.post('/memories', { content: 'Jonas will sign the contract.', scope: 'general' });
  await owner.idle();
  await owner.ok.post('/sessions', {
    session_id: 'kept-promise',
    scope: 'general',
    messages: [{ role: 'user', name: 'Jonas', content: 'I signed the contract.' }],
  });
  await owner.idle();
  expect(await owner.all('/memory-candidates')).toContainEqual(
    expect.objectContaining({ content: expect.stringContaining('signed the contract') }),
  );
});
