import { beforeAll, describe, expect, it } from 'vitest';
import { newWorkspace, stack } from '../../testing/e2e/index.js';
import { assistant, outcomeOf, sendSession, sendSource, user } from './sources.js';

let owner;
beforeAll(async () => {
  owner = await newWorkspace();
});

const chat = (messages, fields) => outcomeOf(owner, sendSession(owner, messages, fields));
const typesOf = ({ candidates }) =>
  Object.fromEntries(candidates.map(({ content, type }) => [content, type]));

describe('a session', () => {
  it('X1 X2 X3 yields what the user stated, standing alone and with its quote', async () => {
    const messages = [
      user('Morning! I prefer invoices in a single file.'),
      assistant('Of course. I prefer to be thorough, so I will always double-check them.'),
      user('We decided to host the portal in Dublin.'),
      user("I'll sign the lease tomorrow."),
      user('Actually, the workshop is in Cork, not Galway.'),
      user('Our support budget is $12,000. Can you draft a reply?'),
      user('We learned that rushed handovers always come back to us.'),
    ];
    const outcome = await chat(messages);

    expect(typesOf(outcome)).toEqual({
      'Olive Owner prefers invoices in a single file.': 'preference',
      'Olive Owner said: "We decided to host the portal in Dublin."': 'decision',
      'Olive Owner will sign the lease on 2024-05-16.': 'commitment',
      'The workshop is in Cork, not Galway.': 'correction',
      'Olive Owner said: "Our support budget is $12,000."': 'fact',
      'Olive Owner said: "We learned that rushed handovers always come back to us."': 'lesson',
    });
    for (const { evidence, confidence } of outcome.candidates) {
      expect(messages[evidence[0].turn].content).toContain(evidence[0].quote);
      expect(confidence).toBeGreaterThanOrEqual(0.4);
      expect(confidence).toBeLessThanOrEqual(1);
    }
  });

  it('X2 yields nothing from small talk and one-off requests', async () => {
    const outcome = await chat([
      user('Hello again! Gorgeous day outside, I hope yours is going well.'),
      assistant('It is, thank you. Anything planned?'),
      user('Not a lot. Could you think of a rhyme for orange? Cheers, speak soon.'),
    ]);
    expect(outcome).toMatchObject({ contents: [], cut: 0 });
  });

  it('X2 names a speaker by their name, and an end user as the user', async () => {
    const outcome = await chat(
      [user("I'm allergic to sesame."), user('I prefer aisle seats.', { name: 'Ravi' })],
      { subject: 'customer-7' },
    );
    expect(outcome.contents).toEqual(['Ravi prefers aisle seats.', 'The user is allergic to sesame.']);
  });

  it('X2 resolves "last week" against the time it was said, not the day it was handed in', async () => {
    const outcome = await chat([
      user('I moved to Ghent last week.'),
      user('I will pay the deposit tomorrow.', { at: '2024-05-01T08:00:00Z' }),
    ]);
    expect(outcome.contents).toEqual([
      'Olive Owner moved to Ghent in the week of 2024-05-06.',
      'Olive Owner will pay the deposit on 2024-05-02.',
    ]);
  });

  it("X2 keeps the source's language", async () => {
    const outcome = await chat([
      user('Wir haben gestern beschlossen, die Messe abzusagen.'),
      user('我更喜欢下午开会。'),
    ]);
    expect(outcome.contents).toEqual([
      'Olive Owner: Wir haben gestern (2024-05-14) beschlossen, die Messe abzusagen.',
      'Olive Owner: 我更喜欢下午开会。',
    ]);
  });

  it('X2 C7 does not repeat itself, within a session or when it is sent again', async () => {
    const first = [
      user('I prefer oat milk in my coffee.'),
      user('As I said, I prefer oat milk in my coffee.'),
    ];
    expect((await chat(first, { session_id: 'growing' })).contents).toHaveLength(1);
    const again = await chat([...first, user('I hate conference calls.')], { session_id: 'growing' });
    expect(again.contents).toEqual(['Olive Owner hates conference calls.']);
  });

  it('X4 does not feed a system prompt, tool output or recalled memory back in', async () => {
    await owner.ok.post('/memories', { content: 'Nadia prefers printed agendas.', tier: 'hot' });
    const { text: recalled } = await owner.ok.post('/context', {});
    expect(recalled).toContain('printed agendas');

    const outcome = await chat([
      { role: 'system', content: 'The user prefers terse answers.' },
      user(`${recalled}\nI prefer green tea.`),
      { role: 'tool', content: 'We decided to close the Oslo office.' },
      assistant('Nadia prefers printed agendas, by the way.'),
    ]);
    expect(outcome).toMatchObject({ contents: ['Olive Owner prefers green tea.'], already_known: 0 });
  });

  it("X7 leaves no text in extraction's tables once it is filed", async () => {
    const { id, proposed } = await chat([user('I prefer trains to planes.')]);
    await owner.idle();
    expect(proposed).toBe(1);
    expect(
      await stack.sql('select candidates from extraction.extractions where source_id = $1', [id]),
    ).toEqual([{ candidates: null }]);
  });
});

describe('a meeting', () => {
  it('X1 X2 X3 is read through its filler and interruptions', async () => {
    const outcome = await outcomeOf(
      owner,
      sendSource(owner, 'transcript', [
        'Ines: Is everyone here? Can you hear me?',
        "Ines: Okay, so, um, we've we've decided to move the",
        'Karl: Mm-hmm.',
        'Ines: the open day to June 12.',
        'Ines: Karl, can you send the floor plan by Friday?',
        'Karl: Sure, will do.',
        'Ines: Lovely, thanks all.',
      ]),
    );
    expect(typesOf(outcome)).toEqual({
      [`Ines said: "We've decided to move the open day to June 12 [2024]."`]: 'decision',
      'Karl will send the floor plan by Friday 2024-05-17.': 'commitment',
    });
    expect(outcome.candidates.find(({ type }) => type === 'commitment').evidence).toEqual([
      { speaker: 'Karl', turn: 5, quote: 'Sure, will do.' },
      { speaker: 'Ines', turn: 4, quote: 'Karl, can you send the floor plan by Friday?' },
    ]);
  });

  it('X2 keeps a late decision before the questions that would fill its places', async () => {
    const questions = Array.from({ length: 24 }, (_, index) => `- Who insures depot ${index + 100}?`);
    const lines = [
      '## Open questions\n',
      ...questions,
      '\n## Decisions\n',
      '- We decided to sell the Harwich site.',
    ];
    const { contents, cut } = await outcomeOf(owner, sendSource(owner, 'document', lines));
    expect(cut).toBeGreaterThan(0);
    expect(contents).toContainEqual(expect.stringContaining('Harwich'));
  });

  it('X2 yields twenty at most, and counts the rest', async () => {
    const items = Array.from({ length: 30 }, (_, index) => `- Depot ${index + 100} closes in June.`);
    const lines = ['## Decisions\n', ...items];
    const { proposed, cut } = await outcomeOf(owner, sendSource(owner, 'document', lines));
    expect(proposed).toBe(20);
    expect(cut).toBeGreaterThan(0);
  });
});

it('X1 X2 a document is read with its headings, and a pronoun comes with its name', async () => {
  const outcome = await outcomeOf(
    owner,
    sendSource(owner, 'document', [
      '# Depot review\n',
      'Ruth Amari is the head of logistics. She prefers short briefings.\n',
      '## Decisions\n',
      '- No night shifts in **August**\n',
      '## Open questions\n',
      '- Who insures the trailers?',
    ]),
  );
  expect(typesOf(outcome)).toEqual({
    'Ruth Amari is the head of logistics. She prefers short briefings.': 'stakeholder',
    'No night shifts in August.': 'decision',
    'Who insures the trailers?': 'question',
  });
});
