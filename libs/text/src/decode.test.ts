import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { decodeText } from './decode.js';

const WESTERN = [
  'Café',
  'Zoë',
  '£5',
  'It’s €900.',
  '“Yes” – she said…',
  'Ann: ½ done',
  'Señor Núñez llegó mañana.',
  'Müller zahlt 5 € für Öl.',
  'Søren på Ærø',
  'Il caffè è pronto.',
  'Nous avons décidé de reporter à lundi la réunion à Paris.',
  'Inês: Está ótimo.\nJoão: Não sei, vou à reunião amanhã.',
  'Café notes: the old page is served with charset=koi8-r.',
];
const UNICODE = [
  ...WESTERN,
  '',
  'Hi',
  '田中：了解です。',
  'ok 👍',
  'GIF89a is a format',
  '1+1-2 +AGE- ~{ab~}',
];

it.each(WESTERN)('reads %j in Windows-1252', async (text) => {
  expect(await decodeText(iconv.encode(text, 'windows-1252'))).toBe(text);
});

describe.each(['utf-8', 'utf-16le', 'utf-16be', 'utf-32le', 'utf-32be'])('%s', (encoding) => {
  it.each(UNICODE)('reads %j after a byte-order mark', async (text) => {
    expect(await decodeText(iconv.encode(text, encoding, { addBOM: true }))).toBe(text);
  });
});

it.each([...UNICODE, 'Café pages start with <meta charset="koi8-r">.'])('reads %j in UTF-8', async (text) => {
  expect(await decodeText(Buffer.from(text))).toBe(text);
});

it.each(['utf-16le', 'utf-16be'])('reads a line of %s with no mark', async (encoding) => {
  for (const text of ['Bo: Hi.', 'Zoë: It’s €900.', '{"content":"café"}'])
    expect(await decodeText(iconv.encode(text, encoding))).toBe(text);
});

it.each([
  ['utf-8', 300_000],
  ['utf-8', 3_000_000],
  ['windows-1252', 300_000],
])('reads %s whose first accent comes after %i bytes', async (encoding, bytes) => {
  const text = await decodeText(iconv.encode(`${'word '.repeat(bytes / 5)}the café is open`, encoding));
  expect(text.slice(bytes)).toBe('the café is open');
});

it('reads UTF-8 that is cut off in a character', async () => {
  expect(await decodeText(Buffer.from('Zoë is at the café').subarray(0, -1))).toBe('Zoë is at the caf\ufffd');
});

it.each([
  ['euc-jp', '来週の会議で予算を決めることになりました。'],
  ['gbk', '我们决定把发布推迟到下个月，因为预算还没有准备好。'],
  ['big5', '我們決定把發布推遲到下個月，因為預算還沒有準備好。'],
  ['euc-kr', '예산이 아직 준비되지 않아 출시를 다음 달로 연기하기로 했습니다.'],
  ['koi8-r', 'Мы решили перенести запуск на следующий месяц.'],
  ['windows-1251', 'Ми вирішили перенести запуск, бо її бюджет ще не є готовим.'],
  ['windows-1253', 'Αποφασίσαμε να αναβάλουμε την κυκλοφορία για τον επόμενο μήνα.'],
  ['windows-1255', 'החלטנו לדחות את ההשקה לחודש הבא כי התקציב עדיין לא מוכן'],
  ['windows-1256', 'قررنا تأجيل الإطلاق إلى الشهر المقبل لأن الميزانية ليست جاهزة'],
])('reads a sentence in %s', async (encoding, text) => {
  expect(await decodeText(iconv.encode(text, encoding))).toBe(text);
});
