import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { readFile } from './read-file.js';

const POLISH = 'Paweł wyśle umowę w piątek.';
const FRENCH = 'Le cœur du projet coûte 900 €.';
const WESTERN = 'It’s €900 at the café.';
const RUSSIAN = 'Мы решили перенести запуск на следующий месяц, потому что бюджет ещё не готов.';

const HEADERS = 'From: Zoe <zoe@example.com>\nSubject: Lease\n';
const part = (text, charset) =>
  `Content-Type: text/plain${charset ? `; charset=${charset}` : ''}\nContent-Transfer-Encoding: 8bit\n\n${text}\n`;

const FORMATS = {
  mail: (text, charset) => HEADERS + part(text, charset),
  'multipart mail with CRLF': (text, charset) =>
    `${HEADERS}Content-Type: multipart/mixed; boundary=b\n\n--b\n${part(text, charset)}--b--\n`.replaceAll(
      '\n',
      '\r\n',
    ),
  HTML: (text, charset) => `<!doctype html>${charset ? `<meta charset="${charset}">` : ''}<p>${text}</p>`,
  'HTML with http-equiv': (text, charset) =>
    `<html><meta http-equiv="Content-Type" content="text/html${charset ? `; charset=${charset}` : ''}"><p>${text}`,
};

const textsOf = async (bytes) =>
  (await readFile(bytes)).flatMap(({ chunks }) => [...chunks].map(({ text }) => text));

describe.each(Object.entries(FORMATS))('%s', (_format, write) => {
  it.each([
    ['windows-1250', POLISH],
    ['ISO-8859-2', POLISH],
    ['ISO-8859-15', FRENCH],
    ['windows-1252', WESTERN],
  ])('is read in the %s that it declares', async (charset, text) => {
    expect(await textsOf(iconv.encode(write(text, charset), charset))).toEqual([text]);
  });

  it.each([
    ['utf-8', 'windows-1250', POLISH],
    ['utf-16', 'windows-1250', POLISH],
    ['windows-1252', 'utf-8', WESTERN],
    ['windows-1252', undefined, WESTERN],
    ['windows-1251', undefined, RUSSIAN],
    ['windows-1252', undefined, 'The café’s old page is served with charset=koi8-r.'],
  ])('is read when saved as %s and declared as %s', async (encoding, declared, text) => {
    expect(await textsOf(iconv.encode(write(text, declared), encoding))).toEqual([text]);
  });
});

it('reads each mail of a mailbox in its own charset', async () => {
  const entry = (text, charset) =>
    iconv.encode(`From zoe@example.com Mon Mar  2 09:00:00 2026\n${FORMATS.mail(text, charset)}\n`, charset);
  const mailbox = Buffer.concat([entry(POLISH, 'ISO-8859-2'), entry(FRENCH, 'ISO-8859-15')]);
  expect(await textsOf(mailbox)).toEqual([POLISH, FRENCH]);
});
