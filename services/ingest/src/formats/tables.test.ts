import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { VouchError } from '#contracts';
import { docx, wordTable, xlsx } from '../../../../testing/fixtures/ingest/files.js';
import { newReading } from '../text/reading.js';
import { archiveText } from './archive.js';
import { readFile } from './read-file.js';

const ACTIONS = [
  ['Task', 'Owner', 'Due', 'Status'],
  ['Send the venue contract', 'Jonas', '2026-03-20', 'Open'],
  ['Book the stand', 'Mira', '2026-03-02', 'Done'],
  ['Order the banners', 'Tilde', '', ''],
];
const OPEN = ['Jonas to send the venue contract, due 2026-03-20.', 'Tilde to order the banners.'];

const csv = (rows, delimiter = ',', end = '\n') => rows.map((row) => row.join(delimiter) + end).join('');
const markdown = ([header, ...rows]) =>
  [header, header.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |\n`).join('');
const html = (rows) =>
  `<html><table>${rows.map((row) => `<tr><td>${row.join('</td><td>')}</td></tr>`).join('')}</table></html>`;
const unzipped = archiveText;

async function texts(content, hints = {}) {
  const all = (await readFile(await content, hints)).flatMap(({ chunks }) =>
    [...chunks].map(({ text }) => text),
  );
  return all.filter((text) => text !== 'Action items').map((text) => text.replace(/^- /, ''));
}

it('lists actions under a heading that says what they are', async () => {
  const [{ chunks }] = await readFile(csv(ACTIONS));
  expect([...chunks].map(({ text }) => text)).toEqual(['Action items', ...OPEN.map((item) => `- ${item}`)]);
});

describe('an action list gives a sentence for each open row', () => {
  const dated = ACTIONS.map((row) => row.map((cell) => (/^\d/.test(cell) ? new Date(cell) : cell)));

  it.each(
    Object.entries({
      Markdown: () => markdown(ACTIONS),
      'Markdown with CR and bold': () =>
        markdown(ACTIONS)
          .replace(/Task|Jonas/g, '**$&**')
          .replaceAll('\n', '\r'),
      CSV: () => csv(ACTIONS),
      'CSV from a German Excel': () => `sep=;\r\n${csv(ACTIONS, ';', '\r\n')};;;\r\n`,
      'quoted CSV': () => csv(ACTIONS.map((row) => row.map((cell) => `"${cell.replace(' ', '\n')}"`))),
      TSV: () => csv(ACTIONS, '\t'),
      HTML: () => html(ACTIONS),
      email: () => `From: a@example.com\nSubject: Fair\nContent-Type: text/html\n\n${html(ACTIONS)}`,
      Word: () => unzipped(docx(wordTable(ACTIONS))),
      'Excel, on two sheets': () => unzipped(xlsx([dated.slice(0, 3), [dated[0], dated[3]]])),
    }),
  )('in %s', async (_format, write) => {
    expect(await texts(write())).toEqual(OPEN);
  });

  it('below a title, and with the text around it kept', async () => {
    expect(await texts(`Spring fair,,,\n,,,\n${csv(ACTIONS)}`)).toEqual(['Spring fair', ...OPEN]);
    const minutes = `## Actions\n${markdown(ACTIONS)}We meet in May.`;
    expect(await texts(minutes)).toEqual(['## Actions', ...OPEN, 'We meet in May.']);
  });

  it.each([
    '20.03.2026',
    '3/20/26',
    '20/03/2026',
    '20-Mar-26',
    'Fri, March 20th, 2026',
    '2026/3/20',
    '46101',
  ])('with the date written %s', async (date) => {
    expect(await texts(csv(ACTIONS, ';').replace('2026-03-20', date))).toEqual(OPEN);
  });

  it.each([
    ['3/25/26', '2026-03-09'],
    ['25/3/26', '2026-09-03'],
    ['3/4/26', '3/9/26'],
  ])('where beside %s, 3/9/26 is %s', async (noted, due) => {
    const list = `Date,Client,Task,Assigned To,Due Date\n${noted},Brindle,Book the stand,Mira,3/9/26\n`;
    expect(await texts(list)).toEqual([`Mira to book the stand, due ${due} (Client Brindle).`]);
  });

  it.each([
    ['✅ Done', 0],
    ['Completed on 2 March', 0],
    ['Not done', 1],
    ['Done by Friday', 1],
  ])('with the status %s', async (status, count) => {
    expect(await texts(markdown([ACTIONS[0], ['Book it', 'Mira', '', status]]))).toHaveLength(count);
  });
});

it('reads other tables under their headers, and drops no surplus cell', async () => {
  const terms = markdown([
    ['Client', 'Terms'],
    ['Brindle', '30 days', 'by transfer'],
  ]);
  expect(await texts(terms)).toEqual(['For Client Brindle, Terms is 30 days, by transfer.']);
  expect(await texts('Decision,Why\nMove to Ghent,cost\n')).toEqual(['Decision: Move to Ghent (Why cost).']);
  const [call] = await readFile('Time,Speaker,Text\n0:01,Mira,Who signs?\n0:04,Jonas,"Well, I do."\n');
  expect([...call.chunks][1]).toMatchObject({ speaker: 'Jonas', text: 'Well, I do.' });
});

it('keeps the sentences of minutes that are laid out as a table', async () => {
  const rows = [
    ['No.', 'Topic', 'Notes'],
    ['1', 'Venue', 'We decided on Ghent\nMira will book the hall'],
  ];
  expect(await texts(unzipped(docx(wordTable(rows))))).toEqual([
    'Topic Venue',
    'We decided on Ghent',
    'Mira will book the hall',
  ]);
});

it('keeps a half-finished action, and its note in a sentence of its own', async () => {
  const list = 'Task,Owner,% Complete,Notes\nBook it,Mira,0.5,2 copies needed\nPay it,Mira,1,\n';
  expect(await texts(list)).toEqual(['Mira to book it. 2 copies needed.']);
});

it('counts a merged cell in each of its rows', async () => {
  const rows = '<tr><th>Who<th>Action<tr><td rowspan=2>Mira<td>Book it<tr><td>Pay it';
  expect(await texts(`<html><table>${rows}</table>`)).toEqual(['Mira to book it.', 'Mira to pay it.']);
});

it.each([
  'Hello Mira, Jonas, Tilde\nThanks, all, again\nSee you, then, there',
  '```\n| a | b |\n|---|---|\n| c | d |\n```',
])('takes %j for no table', async (text) => {
  expect(await texts(text)).toEqual([text]);
});

it('keeps what it leaves out where it can mark the source', async () => {
  const [list] = await readFile(csv(ACTIONS).replace('Book the stand', 'Confidential'));
  expect(list.margins.join()).toContain('Confidential');
  const reading = newReading();
  await archiveText(xlsx([ACTIONS], 'Eyes only'), reading);
  expect(reading.margins.join()).toContain('Eyes only');
});

it('refuses CSV with a quotation mark that would swallow later rows', async () => {
  const broken = csv(ACTIONS).replace('Book', '"Book');
  await expect(readFile(broken, { filename: 'a.csv' })).rejects.toThrow(/row 3 is never closed/);
});

it('any damage to a table gives chunks or a refusal', async () => {
  const damaged = fc
    .tuple(fc.constantFrom(csv, markdown, html), fc.nat(300), fc.stringMatching(/^[",;|\n\t<> a-]{0,8}$/))
    .map(([write, at, put]) => write(ACTIONS).slice(0, at) + put + write(ACTIONS).slice(at + 3));
  const property = fc.asyncProperty(damaged, fc.constantFrom('a.csv', 'a'), async (text, filename) => {
    const result = await texts(text, { filename }).catch((error) => error);
    expect(Array.isArray(result) || result instanceof VouchError).toBe(true);
  });
  await fc.assert(property, { seed: 20_260_320, numRuns: 100 });
});
