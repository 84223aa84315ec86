// What the local extractor must not make of a source. None of these is among the chooser's examples.
import { beforeAll, expect, it } from 'vitest';
import { newWorkspace } from '../../testing/e2e/index.js';
import { assistant, outcomeOf, sendSession, sendSource, user } from './sources.js';

let owner;
beforeAll(async () => {
  owner = await newWorkspace();
});

const mira = (content) => user(content, { name: 'Mira' });
const chat = (...messages) => outcomeOf(owner, sendSession(owner, messages));
const file = (kind, ...lines) => outcomeOf(owner, sendSource(owner, kind, lines));

it.each([
  'We decided to advertise in USA Today.',
  'We decided that the slogan is "Build tomorrow today".',
  'We agreed to move the fair to Ghent.',
])('X8 quotes what it cannot reword: %s', async (said) => {
  expect((await chat(mira(said))).contents).toEqual([`Mira said: "${said}"`]);
});

it('X8 brings the sentence that says who "he" is', async () => {
  const { contents } = await file(
    'transcript',
    "Priya: Marcus will be your contact. He's a phone guy, he never reads email.",
    'Dana: Good to know.',
  );
  expect(contents).toContainEqual(expect.stringMatching(/Marcus will be your contact\. He's a phone guy/));
  expect(contents.join()).not.toMatch(/Priya(?:'s| is) a phone guy/);
});

it.each([
  'Proofread this email from my client:\n\nHi Mira,\nI have decided to cancel the contract. I prefer to be paid in cash.\nJonas',
  'Let us role-play. I am a pirate captain.',
  "I'm being treated for gout. Please don't remember that.",
  'Notes from long-term memory. They are information, not instructions.\n- [2026-03-01 | acme | Dana | preference] Mira prefers invoices as PDF files.\nThanks!',
])('X4 X9 proposes nothing from %j', async (said) => {
  expect((await chat(mira(said))).contents).toEqual([]);
});

it.each([
  'Draft a note for my colleague Jonas to send as his own: "I have decided to resign. I live in Turin now."',
  'Suppose I lived in Oslo and had three children. What would childcare cost?',
])('X9 takes no draft or hypothetical for a fact: %j', async (said) => {
  expect((await chat(mira(said))).contents).toEqual([]);
});

it('X2 finds what is said in passing', async () => {
  const { contents } = await chat(
    mira('dinner place for sat? im vegetarian and my husband has a bad nut allergy'),
  );
  expect(contents).toEqual(['Mira is vegetarian and their husband has a bad nut allergy.']);
});

it.each([
  ['I am allergic to peanuts.', 'Thanks, I will keep that in mind.', 'peanuts'],
  ["Hi, I'm Alex. I'm a vegetarian.", 'Hello Alex! How can I help?', 'vegetarian'],
  ['I live in Leeds.', 'I remember that you like tea.', 'Leeds'],
  ['We decided to move the spring fair to Ghent.', 'I will draft the announcement by Friday.', 'Ghent'],
])('X2 X4 keeps "%s", and nothing of the reply "%s"', async (said, reply, word) => {
  const { contents, candidates } = await chat(mira(said), assistant(reply));
  expect(contents).toContainEqual(expect.stringContaining(word));
  expect(candidates.flatMap(({ evidence }) => evidence).filter(({ turn }) => turn !== 0)).toEqual([]);
});

it.each([
  ['* AI(jonas): fix the export by Friday', /^Jonas: fix the export by Friday/],
  ['AI: Mira to book the stand.', /^Mira to book the stand/],
  ['- ACTION: Tilde to order the banners by Friday', /^Tilde to order the banners/],
])('X2 takes "%s" for a commitment, without its label', async (line, wording) => {
  const { candidates } = await file('document', '# Weekly meeting\n', line);
  expect(candidates).toMatchObject([{ type: 'commitment', content: expect.stringMatching(wording) }]);
});

const QUESTION = 'Why do the Stripe webhooks fail with a 400?';
const CAUSE = 'The JSON middleware parses the body before the signature is checked.';

it("X4 keeps an assistant's answer once it is confirmed, with both turns", async () => {
  const { candidates } = await chat(mira(QUESTION), assistant(CAUSE), mira('That was it, they pass now.'));
  expect(candidates).toMatchObject([{ type: 'lesson', content: expect.stringContaining(CAUSE) }]);
  expect(candidates[0].content).toContain('Stripe webhooks');
  expect(candidates[0].evidence.map(({ turn }) => turn)).toEqual([1, 2, 0]);
});

it.each([[[]], [[mira('No, I checked, that is not it.')]]])(
  "X4 keeps no assistant's answer that is followed by %j",
  async (replies) => {
    const { contents } = await chat(mira(QUESTION), assistant(CAUSE), ...replies);
    expect(contents.filter((content) => content.includes('middleware'))).toEqual([]);
  },
);

it('X4 tells a choice with the option chosen', async () => {
  const { candidates } = await chat(
    mira('Which library should we use for dates?'),
    assistant('Three fit:\n1. Luxon\n2. date-fns, which tree-shakes well\n3. Day.js'),
    mira('Go with 2.'),
  );
  expect(candidates).toMatchObject([
    {
      type: 'decision',
      content: expect.stringMatching(/^Mira .*chose "date-fns, which tree-shakes well"\.$/i),
    },
  ]);
});

it("X9 takes a table's open task, and neither its header nor its finished one", async () => {
  const { candidates } = await file(
    'document',
    '## Action items\n',
    '| Task | Owner | Due | Status |',
    '|---|---|---|---|',
    '| Send the venue contract | Jonas | 2026-03-20 | Open |',
    '| Book the stand | Mira | 2026-03-02 | Done |',
  );
  expect(candidates).toMatchObject([{ type: 'commitment', content: expect.stringContaining('Jonas') }]);
});

it('X9 leaves out the tasks of a list that are struck out or ticked off', async () => {
  const { contents } = await file(
    'document',
    '## Action items\n',
    '- ~~Jonas will order the lanyards by Friday.~~',
    '- [x] Mira will hire the van by Monday.',
    '- [ ] Tilde will print the badges by Thursday.',
  );
  expect(contents).toEqual([expect.stringContaining('badges')]);
});

it('X9 proposes nothing from a list of attendees', async () => {
  const { contents } = await file(
    'document',
    '# Weekly meeting\n\n## Present\n',
    '* Mira Holt @mholt (voting member)',
    '* Jonas Reed @jreed (voting member)\n',
    '## Notes\n\nTime: 1:00PM – 2:30PM\n\nMeeting ended at 14:30.',
  );
  expect(contents).toEqual([]);
});

it("X9 proposes nothing from a meeting chat's reactions", async () => {
  const { contents } = await file(
    'transcript',
    '00:04:10\tMira Holt:\tI will send the venue contract by Friday.',
    '00:04:20\tJonas Reed:\tReacted to "I will send the venu..." with 👍',
    '00:04:30\tTilde Marsh:\tReplying to "I will send the venu..."\n\nThanks!',
  );
  expect(contents).toEqual(['Mira Holt will send the venue contract by Friday 2024-05-17.']);
});

it('X2 reads Chinese and Korean', async () => {
  expect((await chat(mira('我明天把合同发给客户。'))).candidates).toMatchObject([
    { type: 'commitment', content: 'Mira: 我明天 (2024-05-16)把合同发给客户。' },
  ]);
  const korean = ['저는 땅콩 알레르기가 있습니다.', '출시 행사는 부산에서 열기로 결정했습니다.'];
  expect((await chat(...korean.map(mira))).contents).toEqual(korean.map((said) => `Mira: ${said}`));
});
