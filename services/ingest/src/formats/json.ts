import { linesOf } from '../text/lines.js';
import { empty, unreadable } from '../text/unreadable.js';
import { conversationsIn } from './chat-exports.js';
import type { Conversation, Hints } from './conversation.js';
import { isTitleBlock, withPreamble } from './preamble.js';

const OPENING = /^[ \t]*(?:\{\s*"|\[\s*(?:\{|\]\s*$))/m;
/** Python writes these, as in Whisper's scores. Inside a string, the quotation mark would be escaped. */
const NOT_A_NUMBER = /(?<=\w": ?)(?:NaN|-?Infinity)(?=\s{0,40}[,}])/g;
const OPENING_SAMPLE = 2000;

/** Where the JSON starts, below a title if there is one; undefined when the text is not JSON. */
export function jsonStart(text: string, { filename }: Hints): number | undefined {
  const sample = text.slice(0, OPENING_SAMPLE);
  const start = OPENING.exec(sample)?.index;
  if (start !== undefined && isTitleBlock(sample.slice(0, start).trim())) return start;
  return /\.jsonl?$/i.test(filename ?? '') && /^\s*[[{]/.test(sample) ? 0 : undefined;
}

function tryParse(text: string): { value: unknown } | SyntaxError {
  try {
    return { value: JSON.parse(text.replace(NOT_A_NUMBER, 'null')) as unknown };
  } catch (error) {
    return error as SyntaxError;
  }
}

/** The parser's own message quotes the text, so only the place is passed on. */
function faultIn(json: string, error: SyntaxError): string {
  const position = Number(/ at position (\d+)/.exec(error.message)?.[1]);
  if (position >= json.length || error.message.includes('end of JSON')) return 'it is cut off';
  if (Number.isNaN(position)) return 'it has a value or a comma that JSON does not allow';
  return `line ${json.slice(0, position).split('\n').length} has a syntax error`;
}

/** The values of a JSON or JSON Lines text, or what is wrong with it. */
function valuesOf(json: string): unknown[] | string {
  const whole = tryParse(json);
  if ('value' in whole) return [whole.value];
  const values: unknown[] = [];
  for (const [index, line] of json.split(/\r\n?|\n/).entries()) {
    if (!line.trim()) continue;
    const parsed = tryParse(line.trim());
    if ('value' in parsed) values.push(parsed.value);
    else
      return values.length > 0 ? `line ${index + 1} is cut off or has a syntax error` : faultIn(json, whole);
  }
  return values;
}

/** Undefined when the text turns out to be a document that only shows some JSON. */
export function readJson(text: string, start: number, { kind }: Hints): Conversation[] | undefined {
  const preamble = [...linesOf(text.slice(0, start))];
  // An export that was copied from a chat comes with its code fence.
  const json = text
    .slice(start)
    .trimEnd()
    .replace(/\n```$/, '');
  const values = valuesOf(json);
  if (typeof values === 'string') {
    const isExport =
      /"(?:role|mapping|chat_messages)"\s*:/.test(json) && !text.slice(0, start).includes('```');
    if (preamble.length > 0 && !isExport) return undefined;
    throw unreadable(`is not valid JSON: ${values}. Export it again.`);
  }

  const conversations = conversationsIn(values);
  if (conversations.length > 0) return conversations.map((found) => withPreamble(preamble, found));
  if (values.flat().length === 0) throw empty('is an empty list, with no conversation in it.');
  if (kind === 'document' || preamble.length > 0) return undefined;
  throw unreadable(
    'is JSON, but not a ChatGPT, Claude, Claude Code, Codex, Cursor, Slack, Whisper or Fireflies export ' +
      'or a list of messages with `role` and `content`. ' +
      'To read it as text, set `kind` to "document".',
  );
}
