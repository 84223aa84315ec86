import { describe, expect, it } from 'vitest';
import {
  docx,
  partlyScannedPdf,
  pdf,
  wordParagraph,
  wordTable,
  zip,
} from '../../../../testing/fixtures/ingest/files.js';
import { newReading } from '../text/reading.js';
import { archiveText } from './archive.js';
import { pdfText } from './pdf.js';
import { readFile } from './read-file.js';

const SAID = 'We decided to move the spring fair to Ghent, because the hall there is cheaper and larger.';
const inText = async (text, hints = {}) => (await readFile(text, hints))[0].warnings;
async function inBytes(read, bytes) {
  const reading = newReading();
  await read(bytes, reading);
  return reading.warnings;
}
const mail = (...parts) =>
  'From: Mira <mira@example.com>\nSubject: Fair\nContent-Type: multipart/mixed; boundary=b\n\n' +
  [`Content-Type: text/plain\n\n${SAID}`, ...parts].map((part) => `--b\n${part}\n`).join('') +
  '--b--\n';
const part = (type, disposition) => `Content-Type: ${type}\nContent-Disposition: ${disposition}\n\nx`;

describe('the sender is told', () => {
  it.each([
    ['a scanned page', () => inBytes(pdfText, partlyScannedPdf(SAID)), /on page 2\./],
    [
      "a mail's attachments",
      () =>
        inText(
          mail(part('application/pdf', 'attachment; filename="a.pdf"'), part('text/calendar', 'attachment')),
        ),
      /"a.pdf" and "text\/calendar"/,
    ],
    [
      'a picture in Word',
      () => inBytes(archiveText, docx(`${wordParagraph(SAID)}<w:p><pic:pic xmlns:pic="p"/></w:p>`)),
      /pictures/,
    ],
    [
      "a WhatsApp chat's media",
      () => inBytes(archiveText, zip({ '_chat.txt': SAID, 'hall.jpg': 'x' })),
      /"hall.jpg"/,
    ],
    [
      'a file in a Claude chat',
      () => inText(JSON.stringify({ chat_messages: [{ sender: 'human', text: SAID, attachments: [{}] }] })),
      /attached to a message/,
    ],
    [
      'a file in Slack',
      () => inText(JSON.stringify([{ type: 'message', ts: '1', text: SAID, files: [{}] }])),
      /attached to a message/,
    ],
    ['HTML that nests too deeply', () => inText(`<html>${SAID}${'<div>'.repeat(400)}More.`), /nested/],
    [
      'a date that reads two ways',
      () => inText(`Date: 03/04/2024\n\n${SAID}`),
      /03\/04\/2024.*read day first.*date_order/,
    ],
    [
      'a deadline that does',
      () => inText('Date: 14/03/2024\n\nJonas will pay by 02/04/2024.'),
      /02\/04\/2024/,
    ],
  ])('of %s', async (_what, read, warning) => {
    expect(await read()).toEqual([expect.stringMatching(warning)]);
  });

  it('nothing of a short page, a logo, a signature or a clear date', async () => {
    expect(await inBytes(pdfText, pdf(['Fair']))).toEqual([]);
    expect(
      await inText(mail(part('image/png', 'inline'), part('application/pgp-signature', 'attachment'))),
    ).toEqual([]);
    expect(await inText(`Date: 03/03/2024\n\n${SAID} See /logs/1/2/24 and 1-2-2024-7.`)).toEqual([]);
  });
});

describe('day and month are told apart', () => {
  it.each([
    ['the sender', 'Date: 03/04/2024', { dateOrder: 'month_first' }, '2024-03-04'],
    ['a weekday before', 'Date: Monday, 03/04/2024', {}, '2024-03-04'],
    ['a weekday after', 'Date: 3/4/2024 (Wed)', {}, '2024-04-03'],
    ["the file's name", 'Date: 03/04/2024', { filename: 'minutes-2024-03-04.md' }, '2024-03-04'],
    ['another date', 'Date: 3/4/2024\n\nWe last met on 20/3/2024.', {}, '2024-04-03'],
  ])('by %s', async (_how, text, hints, day) => {
    const [{ occurredAt, warnings }] = await readFile(`${text}\n\n${SAID}`, hints);
    expect([occurredAt, warnings]).toEqual([new Date(day), []]);
  });

  it("in a table by the date above it, and in Word's too", async () => {
    const [{ chunks }] = await readFile(
      '# Minutes 14/03/2024\n\nTask | Owner | Due\n--|--|--\nPay | Jonas | 02/04/2024\n',
    );
    expect([...chunks].at(-1).text).toBe('- Jonas to pay, due 2024-04-02.');
    const rows = [
      ['Task', 'Owner', 'Due'],
      ['Pay', 'Jonas', '02/04/2024'],
    ];
    expect(await archiveText(docx(wordParagraph('Minutes 1/14/2024') + wordTable(rows)))).toContain(
      'due 2024-02-04',
    );
  });
});
