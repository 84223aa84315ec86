import { describe, expect, it } from 'vitest';
import { readFile } from './read-file.js';

const A = 'We decided to move the spring fair to Ghent.';
const B = 'I will send the venue contract tomorrow.';
const [MIRA, JONAS] = ['Mira Holt', 'Jonas Reed'];

async function read(content, hints = {}) {
  const [{ kind, occurredAt, chunks: lazy }] = await readFile(content, hints);
  const chunks = [...lazy];
  const days = chunks.map(({ at }) => (at ?? occurredAt)?.toISOString().slice(0, 10));
  return { kind, days, said: chunks.map(({ speaker, role, text }) => [speaker ?? role, text]) };
}

const SAVED = [
  (text) => text,
  (text) => text.replaceAll('\n', '\r\n'),
  (text) => text.replaceAll('\n', '  \n'),
  (text) => `Weekly sync\n\n${text}`,
];

describe('speakers', () => {
  it.each([
    ['Zoom captions', (who, what) => `[${who}] 10:26:47\n${what}\n\n`],
    ['Zoom chat', (who, what) => `10:26:47 From ${who} to Everyone:\n\t${what}\n`],
    ['older Zoom chat', (who, what) => `10:26:47\t From  ${who} : ${what}\n`],
    [
      'dated Zoom chat',
      (who, what) => `2026-03-04 10:26:47 From ${who} To Tilde(Direct Message):\n\t${what}\n`,
    ],
    ['Teams', (who, what) => `${who}   0:04\n${what}\n\n${who} stopped transcription\n`],
    ['older Teams', (who, what) => `0:0:1.0 --> 0:0:4.20\n${who}\n${what}\n`],
    ['Teams chat', (who, what) => `[3/24/2026 9:02 AM] ${who}\n${what}\n`],
    [
      'Meet',
      (who, what) => `### 00:05:00\n\n**${who}:** ${what}\n\n### Transcription ended after 00:22:44\n`,
    ],
    ['a name above its time', (who, what) => `${who}\n10:04 AM\n${what}\n`],
    ['a name below its time', (who, what) => `00:04\n${who}\n${what}\n\n`],
    ['WhatsApp', (who, what) => `3/24/26, 9:02\u202fAM - ${who}: ${what}\n3/24/26, 9:03 AM - Tilde left\n`],
    [
      'WhatsApp on an iPhone',
      (who, what) =>
        `[24.03.26, 09:02:11] ~\u202f${who}: ${what}\n\u200e[24.03.26, 09:02:12] ${who}: \u200eimage omitted\n`,
    ],
    ['Meet chat', (who, what) => `00:00:04.123,00:00:07.123\n${who}: ${what}\n\n`],
    ['Teams on one line', (who, what) => `${who}   0:04   ${what}\n`],
    ['a scribe', (who, what) => ` * [${who}] ${what}\n`],
    ['IRC', (who, what) => `10:02 <${who}> ${what}\n`],
    ['Markdown headings', (who, what) => `### ${who}\n\n${what}\n\n`],
    ['bold names', (who, what) => `**${who}**\n${what}\n\n`],
    ['bold names with times', (who, what) => `**${who}** *[00:04]*\n${what}\n\n`],
    ['bold times', (who, what) => `**[00:00:04] ${who}:** ${what}\n\n`],
    ['a time in brackets', (who, what) => `${who} [00:04] ${what}\n`],
  ])('are read from %s', async (_tool, write) => {
    const turns = [
      [MIRA, A],
      [JONAS, B],
      [MIRA, 'Good, thank you.'],
    ];
    for (const save of SAVED)
      expect((await read(save(turns.map((turn) => write(...turn)).join('')))).said).toEqual(turns);
  });

  it('keep their display names', async () => {
    const names = [
      'Holt, Mira (she/her)',
      'Jonas Reed | Calloway & Co.',
      "Tilde's iPhone (2)",
      '+1 415***0134',
      'Bo Lind - sales team',
      'Ann Roy [Brindle]',
    ];
    const cues = names.map((name) => `00:00.000 --> 00:04.000\n${name}: ${B}\n\n`);
    expect((await read(`WEBVTT\n\n${cues.join('')}`)).said).toEqual(names.map((name) => [name, B]));
  });

  it.each([
    '- Billing: the export is slow.\n- AI: Jonas will fix the export.\n- AI: Mira will book the stand.\n',
    '## 1.1\n### Added\nA flag.\n### Fixed\nA crash.\n## 1.0\n### Added\nAll.\n### Fixed\nNothing.\n',
    '- [x] Book the stand.\n- [core] Fix the export.\n- [docs] Add a page.\n',
    '# Design\n\n## User\n\nHas a name.\n\n## Order\n\nHas lines.\n\n## Payment\n\nHas a sum.\n\n## Model\n\nThree tables.\n',
  ])('are not found in %j', async (text) => {
    expect((await read(text)).kind).toBe('document');
  });

  it('do not own the action items between their turns', async () => {
    expect(
      (await read(`Mira: ${A}\nJonas: Fine.\nAI: Jonas will book the stand.\nMira: Good.`)).said[2],
    ).toEqual([null, 'AI: Jonas will book the stand.']);
  });

  it('own what is indented below their item, and not the next item or a link', async () => {
    const text = `* Issue: <https://example.com/1>\n* Mira: ${A}\n  * It is cheap.\n* Nobody objects.\n* Jonas: ${B}\n* Mira: Good.`;
    expect((await read(text)).said.slice(0, 2)).toEqual([
      ['Mira', `${A}\n  * It is cheap.`],
      [null, '* Nobody objects.'],
    ]);
  });

  it('say a line of rolling captions, or of Whisper, once', async () => {
    const cues = [
      ' \nwe<00:00:00.400><c> decided</c>',
      'we decided\n ',
      'we decided\nto<00:00:02.400><c> move</c>',
      'to move\n ',
    ];
    const rolling = `WEBVTT\n\n${cues.map((cue) => `00:00.000 --> 00:02.000\n${cue}\n\n`).join('')}`;
    expect((await read(rolling)).said).toEqual([[null, 'we decided to move']]);
    const whisper = ['We decided', 'to move.', 'Bye.', 'Bye.'].map(
      (text) => `[00:00.000 --> 00:04.000]   ${text}\n`,
    );
    expect((await read(whisper.join(''))).said).toEqual([
      [null, 'We decided to move.'],
      [null, 'Bye.'],
    ]);
  });
});

describe('a chat with an assistant', () => {
  it.each([
    `You said:\n${A}\nChatGPT said:\n${B}\n`,
    `##### You said:\n\n${A}\n\n###### ChatGPT said:\n\n${B}\n`,
    `# Fair\n_Exported on 3/4/2026 at 10:00:00 GMT from Cursor (1.7.0)_\n\n---\n\n**User**\n\n${A}\n\n---\n\n**Cursor**\n\n${B}\n`,
    `_**User (2026-03-04 08:00Z)**_\n\n${A}\n\n_**Agent (gpt-5)**_\n\n<details><summary>Read</summary>\nRent is due.\n</details>\n\n${B}\n`,
    `## Prompt:\n${A}\n\n## Response:\n${B}\n\n## Tool result\nRent is due.\n`,
    `## 🧑 You\n${A}\n\n## 🤖 Claude\n${B}\n`,
    `> ${A}\n\n⏺ Read(lease.txt)\n  ⎿  Rent is due.\n     Twice.\n\n⏺ ${B}\n`,
  ])('keeps its roles and no tool output: %j', async (text) => {
    for (const save of SAVED)
      expect((await read(save(text))).said).toEqual([
        ['user', A],
        ['assistant', B],
      ]);
  });

  it('takes no example in an answer for a turn', async () => {
    const { said } = await read(`**User**\n\n${A}\n\n**Cursor**\n\nUser: I prefer tea.\n\nPros: none.`);
    expect(said.map(([who]) => who)).toEqual(['user', 'assistant', 'assistant']);
  });

  it('takes no field in a question for an answer', async () => {
    expect((await read(`User: My car.\nModel: Golf\nClaude: ${B}`)).said[0]).toEqual([
      'user',
      'My car.\nModel: Golf',
    ]);
  });

  it('is found after a long question, with a named person, and not in a meeting with a Claude', async () => {
    expect((await read(`**User**\n${'a line\n'.repeat(400)}**Cursor**\n${B}`)).said.at(-1)).toEqual([
      'assistant',
      B,
    ]);
    expect((await read(`mira: ${A}\n\nGitHub Copilot: ${B}`)).said).toEqual([
      ['mira', A],
      ['assistant', B],
    ]);
    expect((await read(`Mira: ${A}\nClaude: ${B}`)).said[1]).toEqual(['Claude', B]);
  });
});

describe("a source's own date", () => {
  const spellings = [
    '2024-06-20',
    '20 June 2024',
    'Thursday, June 20th, 2024',
    '20.06.2024',
    '6/20/24',
    '20/06/2024',
    '20-Jun-2024',
    '2024/06/20',
    '20. Juni 2024',
    'Jun. 20, 2024, 10:00AM',
  ];

  it.each(spellings)('is read from %s in a title, a field or a line', async (date) => {
    for (const header of [`# Fair, ${date}`, `# Fair\n\n**Date:** ${date}`, `Fair\n${date}`]) {
      for (const body of [B, `Mira: ${A}\nJonas: ${B}`, `Mira  0:04\n${A}\n\nJonas  0:09\n${B}`]) {
        const { days, said } = await read(`${header}\n\n${body}`);
        expect(days.at(-1)).toBe('2024-06-20');
        expect(said.join()).not.toContain('Date');
      }
    }
  });

  it("is read from a meeting tool's header and from a file's name", async () => {
    const header =
      'Fair-20260304_100000-Meeting Recording\nMarch 4, 2026, 10:00AM\n12m 6s\n\nMira Holt started transcription\n\n';
    const { said, days } = await read(`${header}${MIRA}   0:04\n${A}\n\n${JONAS}   0:12\n${B}`);
    expect([said, days[1]]).toEqual([
      [
        [MIRA, A],
        [JONAS, B],
      ],
      '2026-03-04',
    ]);
    expect((await read(B, { filename: 'GMT20240620-100000_Recording.txt' })).days).toEqual(['2024-06-20']);
  });

  it.each([
    ['# Meetings 2024, public notes, Jun 20', '2024-06-20T00:00:00Z'],
    ['Date: 2024-06-20 10:00-11:00', '2024-06-20T10:00:00Z'],
    ['Date: 2024-06-20 17:30 -08:00', '2024-06-21T01:30:00Z'],
    ['Fair (2024-06-20 17:30 GMT+2) - Transcript', '2024-06-20T15:30:00Z'],
  ])('in %s is %s', async (header, time) => {
    expect((await readFile(`${header}\n\n${B}`))[0].occurredAt).toEqual(new Date(time));
  });

  it('changes with each stamp and each dated section', async () => {
    const chat = `04/03/2026, 09:02 - Mira: ${A}\n13/03/2026, 09:03 - Jonas: ${B}`;
    expect((await read(chat)).days).toEqual(['2026-03-04', '2026-03-13']);
    const { days } = await read(`# Notes\n\n## 2024-06-20\n\n${A}\n\n## 2024-06-13\n\n### Stand\n\n${B}`);
    expect([days[2], days[5]]).toEqual(['2024-06-20', '2024-06-13']);
  });

  it.each([
    'Due date: 2024-06-20',
    '# Report due by 20 June 2024',
    'The fair is on 20 June 2024.',
    '# Release 1.2.10',
  ])('is not %s', async (line) => {
    const { days, said } = await read(`${line}\n\n${B}`, { kind: 'document' });
    expect([days[1], said[0][1]]).toEqual([undefined, line]);
  });
});
