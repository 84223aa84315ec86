import { looksBinary } from '../text/controls.js';
import { guessedOrder, shownOrder, unclearDate, unsettledDeadlines } from '../text/date-order.js';
import { htmlToText } from '../text/html.js';
import { headOf } from '../text/lines.js';
import { hasMarkdownTable, withTablesRead } from '../text/markdown-tables.js';
import { newReading } from '../text/reading.js';
import { empty, oversized, unreadable } from '../text/unreadable.js';
import { readAssistantChat } from './assistant-chat.js';
import { readCaptions } from './captions.js';
import type { Conversation, Hints } from './conversation.js';
import { csvDelimiter, csvText } from './csv.js';
import { readDocument } from './document.js';
import { emailStart, readEmail } from './email.js';
import { jsonStart, readJson } from './json.js';
import { datedBy, dateInFilename } from './own-date.js';
import { readTranscript } from './transcript.js';

const MOST_CONVERSATIONS = 500;
const HTML_HEAD_BYTES = 64 * 1024;

const isHtml = (text: string): boolean => /^<(?:!doctype html|html[\s>])/i.test(text);

/** Whether the format must be parsed whole, rather than line by line. */
export const isStructured = (text: string, hints: Hints): boolean =>
  jsonStart(text, hints) !== undefined ||
  emailStart(text) !== undefined ||
  isHtml(text) ||
  hasMarkdownTable(text) ||
  csvDelimiter(text, hints) !== undefined;

function readLines(text: string, hints: Hints): Conversation {
  const head = headOf(text);
  const conversation =
    readCaptions(text, head, hints) ??
    readAssistantChat(text, head, hints) ??
    readTranscript(text, head, hints) ??
    readDocument(text, head, hints);
  return { ...datedBy(dateInFilename(hints.filename, hints.dateOrder)), ...conversation };
}

/** A page in the charset that it declares. Undefined when it declares none that its bytes can be in. */
async function decodeAsDeclared(legacyBytes?: Buffer): Promise<string | undefined> {
  if (!legacyBytes || !isHtml(legacyBytes.toString('latin1').trimStart())) return undefined;
  const { decodeBuffer, getEncoding } = await import('encoding-sniffer');
  const options = { defaultEncoding: 'UTF-8', maxBytes: HTML_HEAD_BYTES };
  return getEncoding(legacyBytes, options) === 'UTF-8' ? undefined : decodeBuffer(legacyBytes, options);
}

async function readAnyFormat(text: string, hints: Hints, legacyBytes?: Buffer): Promise<Conversation[]> {
  const json = jsonStart(text, hints);
  const exported = json === undefined ? undefined : readJson(text, json, hints);
  if (exported) return exported;
  const email = emailStart(text);
  if (email !== undefined) return readEmail(text, email, hints, legacyBytes);
  const named = dateInFilename(hints.filename)?.at;
  const reading = newReading(hints.dateOrder ?? shownOrder(text, named));
  const plain = isHtml(text)
    ? await htmlToText((await decodeAsDeclared(legacyBytes)) ?? text, reading)
    : (csvText(text, hints, reading) ?? (await withTablesRead(text, reading)));
  const guess = reading.dateOrder ? undefined : guessedOrder(plain);
  if (guess) reading.warnings.push(unclearDate(guess));
  if (reading.dateOrder) reading.warnings.push(...unsettledDeadlines(plain, reading.dateOrder));
  const conversation = readLines(plain, { ...hints, dateOrder: reading.dateOrder ?? guess?.order });
  if (reading.margins.length > 0) (conversation.margins ??= []).push(reading.margins.join('\n'));
  return [{ ...conversation, warnings: reading.warnings }];
}

/**
 * The conversations in a text of any format.
 * `legacyBytes` is the file when it is not UTF-8, because mail and HTML can declare their charset.
 */
export async function readText(text: string, hints: Hints, legacyBytes?: Buffer): Promise<Conversation[]> {
  if (/^(?:%PDF-\d|\{\\rtf\d)/.test(text))
    throw unreadable('is a PDF or RTF file sent as text. Upload a PDF as a file; save RTF as .docx or text.');
  if (looksBinary(text))
    throw unreadable('is binary data, not text. Send text, captions, a chat export, email, PDF or Word.');
  if (!/[^\s\p{Cc}\p{Cf}]/u.test(text)) throw empty('is empty.');

  const conversations = await readAnyFormat(text, hints, legacyBytes);
  if (conversations.length > MOST_CONVERSATIONS)
    throw oversized(
      `has ${conversations.length} conversations; the limit is ${MOST_CONVERSATIONS}. Send it in parts.`,
    );
  return conversations;
}
