import type { Email } from 'postal-mime';
import { singleLine } from '../text/controls.js';
import { shownOrder, unsettledDeadlines } from '../text/date-order.js';
import { htmlToText } from '../text/html.js';
import { linesOf } from '../text/lines.js';
import { withTablesRead } from '../text/markdown-tables.js';
import { newReading, type Reading } from '../text/reading.js';
import { momentOf } from '../text/time.js';
import { empty, unreadable } from '../text/unreadable.js';
import type { Conversation, Hints } from './conversation.js';
import { threadChunks } from './email-thread.js';
import { datedBy } from './own-date.js';
import { isTitleBlock, withPreamble } from './preamble.js';
import { unreadAttachments } from './unread-parts.js';

const HEADER_SAMPLE = 64 * 1024;
const FIRST_HEADER =
  /^(?:from|to|date|subject|received|return-path|delivered-to|message-id|mime-version|content-type|dkim-signature|(?:x|arc)-[\w-]+):/im;
const CHARSET_HEADER = /^content-type:.*(?:\n[ \t].*)*charset=(?!"?(?:utf-8|us-ascii))/im;
const MAILBOX_SEPARATOR = /^From \S+ +\w{3} \w{3} [ \d]\d [\d:]+ .{4,30}\r?\n/m;

/** Where the headers start, below a title if there is one; undefined when the text is not an email. */
export function emailStart(text: string): number | undefined {
  const sample = text.slice(0, HEADER_SAMPLE);
  const start = FIRST_HEADER.exec(sample)?.index;
  if (start === undefined || !isTitleBlock(sample.slice(0, start).trim())) return undefined;
  const [headers = ''] = sample.slice(start).split(/\r?\n\r?\n|\r\r/, 1);
  const isEmail =
    /^from:.{0,300}@/im.test(headers) && /^(?:to|subject|date|sent|mime-version):/im.test(headers);
  return isEmail ? start : undefined;
}

/** The file is decoded already, so a part that is not transfer-encoded is UTF-8 now, whatever it declares. */
function asUtf8(mail: string): string {
  const isRawPart = (block: string) =>
    /^content-type:/im.test(block) &&
    !/^content-transfer-encoding: *(?:base64|quoted-printable)/im.test(block);
  return mail
    .split('\n\n')
    .map((block) => (isRawPart(block) ? block.replace(/charset="?[\w-]+"?/i, 'charset=utf-8') : block))
    .join('\n\n');
}

/** On Node 20 the parser's decoder leaves the quotes, dashes and euro sign of Windows-1252 as control characters. */
async function repaired(text: string): Promise<string> {
  if (!/[\x80-\x9f]/.test(text)) return text;
  const { default: iconv } = await import('iconv-lite');
  return text.replace(/[\x80-\x9f]+/g, (run) => iconv.decode(Buffer.from(run, 'latin1'), 'windows-1252'));
}

async function parseMail(mail: string | Buffer): Promise<Email> {
  const { default: PostalMime } = await import('postal-mime');
  return PostalMime.parse(mail).catch(() => {
    throw unreadable(
      'is an email whose headers are too long or whose parts nest too deeply. Send its text instead.',
    );
  });
}

const bodyOf = async (email: Email, reading: Reading): Promise<string> =>
  repaired(
    (await withTablesRead(email.text?.trim() ?? '', reading)) ||
      (await htmlToText(email.html ?? '', reading)),
  );

/** The body in the charsets that its parts declare. Undefined when they declare none that their bytes can be in. */
async function bodyAsDeclared(bytes: Buffer, reading: Reading): Promise<string | undefined> {
  // The parser would take an undeclared part for Windows-1252, where the detector knows other scripts too.
  if (!CHARSET_HEADER.test(bytes.toString('latin1'))) return undefined;
  const body = await bodyOf(await parseMail(bytes), reading);
  return body.includes('\ufffd') ? undefined : body;
}

async function readMail(mail: string, { dateOrder }: Hints, legacyBytes?: Buffer): Promise<Conversation> {
  const email = await parseMail(asUtf8(mail));
  const header = (name: string) => email.headers.find(({ key }) => key === name)?.value ?? '';
  const sent = momentOf(header('date')) ?? momentOf(email.date ?? header('sent'));
  const speaker = singleLine(await repaired(email.from?.name || (email.from?.address ?? ''))) ?? null;
  const reading = newReading(dateOrder ?? shownOrder(email.text ?? email.html ?? ''));
  const { margins, warnings } = reading;
  margins.push(header('sensitivity').replace(/^company-/i, ''));
  warnings.push(...unreadAttachments(email.attachments));
  const body =
    (legacyBytes && (await bodyAsDeclared(legacyBytes, reading))) ?? (await bodyOf(email, reading));
  warnings.push(...unsettledDeadlines(body, reading.dateOrder));
  const chunks = [...threadChunks(body, { speaker, at: null, ...sent }, margins, reading.dateOrder)];
  const title = singleLine(await repaired(email.subject ?? ''), 300);
  return { kind: 'document', title, ...datedBy(sent), margins, warnings, chunks };
}

function splitMails(text: string, start: number): string[] {
  const mails = MAILBOX_SEPARATOR.test(text.slice(0, start))
    ? text.slice(start).split(MAILBOX_SEPARATOR)
    : [text.slice(start)];
  return mails.map((mail) => mail.replace(/\r\n?/g, '\n'));
}

/** Each mail's own bytes, which Latin-1 carries unchanged. There are none in UTF-16, where no header is found. */
function splitMailBytes(bytes: Buffer): Buffer[] {
  const text = bytes.toString('latin1');
  const start = emailStart(text);
  return start === undefined ? [] : splitMails(text, start).map((mail) => Buffer.from(mail, 'latin1'));
}

/** One conversation for an .eml file, and one for each message of a mailbox. */
export async function readEmail(
  text: string,
  start: number,
  hints: Hints,
  legacyBytes?: Buffer,
): Promise<Conversation[]> {
  const above = [...linesOf(text.slice(0, start))];
  const mailBytes = legacyBytes ? splitMailBytes(legacyBytes) : [];
  const conversations: Conversation[] = [];
  for (const [index, mail] of splitMails(text, start).entries())
    conversations.push(withPreamble(above, await readMail(mail, hints, mailBytes[index])));
  if (conversations.every(({ chunks }) => [...chunks].length === 0))
    throw empty('is an email with no text. Attachments are not read: send each as a file of its own.');
  return conversations;
}
