import { expect, it } from 'vitest';
import { zip } from '../../../../testing/fixtures/ingest/files.js';
import { archiveText } from './archive.js';
import { readFile } from './read-file.js';

const A = 'We decided to move the spring fair to Ghent.';
const B = 'I will send the venue contract tomorrow.';
const chunksOf = async (text) => [...(await readFile(text))[0].chunks];
const turnsOf = async (text) =>
  (await chunksOf(text)).map(({ speaker, role, text }) => [speaker ?? role, text]);
const speakersOf = async (text) => [
  ...new Set((await chunksOf(text)).flatMap(({ speaker }) => speaker ?? [])),
];

it.each([
  ['* doc: fix a typo\n* fs: drop a flag\n* doc: add a page\n* fs: read faster\n', []],
  ['- Billing: the export is slow.\n- Marketing: we move to Ghent.\n- Legal: fine.\n', []],
  ['1. Budget review: over by a tenth.\n2. Venue: booked.\n3. Catering: open.\n', []],
  [`* AI(jonas): fix the export\n* AI(mira): book the stand\n* AI(jonas): call us\n`, []],
  [`* Mira: ${A}\n* Jonas: ${B}\n\n## Issues\n* doc: fix a typo\n* Build: drop Python\n`, ['Mira', 'Jonas']],
  [`- mira: ${A}\n- jonas: ${B}\n`, ['mira', 'jonas']],
  [`1. Mira: ${A}\n2. Jonas: ${B}\n`, ['Mira', 'Jonas']],
  ['Present: Mira Holt, Jonas Reed\n\n- Mira: prefers Ghent.\n- Jonas: too far.\n', ['Mira', 'Jonas']],
  ['- Mira: prefers Ghent.\n- Jonas: too far.\n- Mira: not by train.\n', ['Mira', 'Jonas']],
  [`**Mira** ${A}\n\n**Jonas** ${B}\n\n`.repeat(2), ['Mira', 'Jonas']],
  ['**Fast** We cache reads.\n\n**Safe** We check writes.\n\n**Small** We ship one file.\n', []],
  [
    `Mira Holt\n  10:02 AM\n${A}\n\nJonas Reed\n  10:03 AM\n${B}\n10:04\nSoon.\n`,
    ['Mira Holt', 'Jonas Reed'],
  ],
])('finds in %j the speakers %j', async (text, speakers) => {
  expect(await speakersOf(text)).toEqual(speakers);
});

it('gives a listed speaker neither the paragraph below the list nor the notes above it', async () => {
  expect(
    await turnsOf(`Fair\n- Tilde to order the banners\n\n- Mira: ${A}\n- Jonas: ${B}\n\nRent is due.\n`),
  ).toEqual([
    [null, '- Tilde to order the banners'],
    ['Mira', A],
    ['Jonas', B],
    [null, 'Rent is due.'],
  ]);
});

it("X4 keeps the roles of Aider's history, and leaves out its output", async () => {
  const history = `# aider chat started at 2024-03-04 10:00:00\n\n> Aider v1\n\n#### /add a.py\n\n#### ${A}\n\n${B}\n\n> Applied edit\n`;
  expect(await turnsOf(history)).toEqual([
    ['user', A],
    ['assistant', B],
  ]);
});

it("joins the segments of Whisper's TSV", async () => {
  expect(
    await turnsOf('start\tend\ttext\n0\t40\tWe decided to move\n40\t80\tthe spring fair to Ghent.\n'),
  ).toEqual([[null, A]]);
});

it("reads Whisper's JSON with a score that is not a number", async () => {
  expect(await turnsOf(`{"segments": [{"start": 0, "text": "${A}", "avg_logprob": NaN}]}`)).toEqual([
    [null, A],
  ]);
});

it.each([
  ['a stamp below a role', () => `## Prompt:\n3/4/2024, 10:00:00 AM\n\n${B}\n\n## Response:\nNoted.\n`],
  [
    'a column',
    () => `Date,Speaker,Text\nMon 4 March 2024 02:00 -0800,Jonas,${B}\n2024-03-05 10:00,Mira,${A}\n`,
  ],
  [
    "Cursor's stamp",
    () =>
      JSON.stringify({
        role: 'user',
        message: {
          content: `<timestamp>Monday, Mar 4, 2024, 2:00 AM (UTC-8)</timestamp><user_query>${B}</user_query>`,
        },
      }),
  ],
  [
    "WhatsApp's zip",
    () =>
      archiveText(
        zip({
          '_chat.txt': `[04.03.24, 09:59:00] Mira: \u200e<attached: a.jpg>\n[04.03.24, 10:00:00] Jonas: ${B} \u200e<This message was edited>\n`,
        }),
      ),
  ],
])('dates a message by %s', async (_how, text) => {
  expect((await chunksOf(await text()))[0]).toMatchObject({ text: B, at: new Date('2024-03-04T10:00Z') });
});
