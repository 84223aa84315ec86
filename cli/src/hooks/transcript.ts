import { open } from 'node:fs/promises';
import { withoutInsertedText } from './inserted-text.js';

export type Turn = { role: 'user' | 'assistant'; content: string; at?: string };

type Fields = Record<string, unknown>;

const NOT_SPEECH = [
  'isMeta',
  'isSidechain',
  'isCompactSummary',
  'isVisibleInTranscriptOnly',
  'isApiErrorMessage',
];
const INTERRUPTION = /^\[Request interrupted by user[^\]]{0,40}\]/;

const fieldsOf = (value: unknown) => Object(value) as Fields;

function entryIn(line: string): Fields {
  try {
    return fieldsOf(JSON.parse(line.trim()));
  } catch {
    // A line may be blank or half written.
    return {};
  }
}

/** Other agents and finished tasks also write under the user's role. */
const isFromMachine = (fields: Fields): boolean =>
  NOT_SPEECH.some((mark) => fields[mark]) || (fieldsOf(fields.origin).kind ?? 'human') !== 'human';

/** Names the few kinds of line that are speech, so that a kind which is added later stays on the machine. */
function speechIn(entry: Fields): { role: Turn['role']; content: unknown } | undefined {
  if (isFromMachine(entry)) return undefined;
  const [message, attachment] = [fieldsOf(entry.message), fieldsOf(entry.attachment)];
  if (entry.type === 'assistant' && message.model !== '<synthetic>')
    return { role: 'assistant', content: message.content };
  if (entry.type === 'user' && !('toolUseResult' in entry)) return { role: 'user', content: message.content };
  const wasTypedMidTurn =
    entry.type === 'attachment' &&
    attachment.type === 'queued_command' &&
    (attachment.commandMode ?? 'prompt') === 'prompt' &&
    !isFromMachine(attachment);
  return wasTypedMidTurn ? { role: 'user', content: attachment.prompt } : undefined;
}

function wordsIn(content: unknown): string {
  const parts = Array.isArray(content) ? content.map(fieldsOf) : [{ type: 'text', text: content }];
  if (parts.some(({ type }) => type === 'tool_result')) return '';
  return parts
    .map(({ type, text }) =>
      type === 'text' && typeof text === 'string' ? withoutInsertedText(text.replace(INTERRUPTION, '')) : '',
    )
    .filter((text) => /[^\s\p{Cc}\p{Cf}]/u.test(text))
    .join('\n\n');
}

/** The transcript is in UTC, but the person's own offset decides which day "tomorrow" is. */
function localTime(stamp: unknown): string | undefined {
  if (typeof stamp !== 'string' || !/^2\d{3}-/.test(stamp) || Number.isNaN(Date.parse(stamp)))
    return undefined;
  const offset = -new Date(stamp).getTimezoneOffset() * 60_000;
  const clock = new Date(Date.parse(stamp) + offset).toISOString().slice(0, 19);
  return `${clock}${offset < 0 ? '-' : '+'}${new Date(Math.abs(offset)).toISOString().slice(11, 16)}`;
}

/** What the person and the assistant said in a transcript of Claude Code, and nothing else. */
export async function readTurns(path: string): Promise<Turn[]> {
  const turns: Turn[] = [];
  const seen = new Set<unknown>();
  let [lines, entries] = [0, 0];
  for await (const line of (await open(path)).readLines()) {
    const entry = entryIn(line);
    if (line.trim()) lines++;
    if (entry.type) entries++;
    const speech = speechIn(entry);
    // Resuming and compacting write some entries again.
    if (!speech || (entry.uuid && seen.has(entry.uuid))) continue;
    const content = wordsIn(speech.content);
    if (!content) continue;
    seen.add(entry.uuid);
    turns.push({ role: speech.role, content, at: localTime(entry.timestamp) });
  }
  if (lines > 0 && entries === 0)
    throw new Error(`${path} is not a transcript of Claude Code, which is JSON Lines in UTF-8.`);
  return turns;
}
