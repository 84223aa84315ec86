// The logs of coding agents, which file much under the user's role that the user never said.
import type { Conversation } from './conversation.js';
import { isRecord, type Message, stringOf } from './messages.js';
import { conversation, type Json, recordOf } from './records.js';

const SPEECH = /^\s*(?:user|assistant)\s*$/i;
const INTERRUPTION = /^\[Request interrupted by user[^\]]{0,40}\]/;
const CODEX_CONTEXT = /^\s*(?:# AGENTS\.md instructions|<([a-z_ ]{1,40})>[^]*<\/\1>\s*$)/i;
const CODEX_REQUEST = '## My request for Codex:';
const CURSOR_CONTEXT = /^\s*<([a-z_]{1,40})>[^]*<\/\1>\s*$/;

/** The message with the text of each part, if it is the user's, cut down to what the user typed. */
function asTyped(message: Json, typed: (text: string) => string): Message {
  if (stringOf(message.role)?.trim().toLowerCase() !== 'user') return message;
  const content = [message.content].flat().map((part) => {
    if (typeof part === 'string') return typed(part);
    return isRecord(part) && typeof part.text === 'string' ? { ...part, text: typed(part.text) } : part;
  });
  return { ...message, content };
}

const isClaudeCodeMessage = (entry: Json): boolean =>
  'type' in entry && typeof recordOf(entry.message).role === 'string';

function fromClaudeCode(entries: Json[]): Conversation {
  const logged = entries.filter(isClaudeCodeMessage);
  const hasType = (entry: Json, type: RegExp) => type.test(stringOf(entry.type) ?? '');
  // Other agents' logs have this shape, with one type for both sides.
  const spoken = logged.some((entry) => hasType(entry, SPEECH)) ? SPEECH : /^message$/;
  const isSpeech = (entry: Json) =>
    hasType(entry, spoken) &&
    !(entry.isMeta || entry.isSidechain || entry.isCompactSummary || entry.isApiErrorMessage);
  const messages = logged.map((entry) =>
    isSpeech(entry)
      ? asTyped({ ...recordOf(entry.message), at: entry.timestamp }, (text) => text.replace(INTERRUPTION, ''))
      : {},
  );
  const title = entries.find((entry) => entry.type === 'summary')?.summary;
  return conversation(messages, { id: logged.findLast((entry) => entry.sessionId)?.sessionId, title });
}

const isCodexEntry = ({ type, payload }: Json): boolean =>
  isRecord(payload) && (type === 'response_item' || type === 'session_meta' || type === 'event_msg');

function typedInCodex(text: string): string {
  const request = text.indexOf(CODEX_REQUEST);
  if (request !== -1) return text.slice(request + CODEX_REQUEST.length);
  return CODEX_CONTEXT.test(text) ? '' : text;
}

function fromCodex(entries: Json[]): Conversation {
  const payloads = (type: string): Json[] =>
    entries.flatMap((entry) =>
      entry.type === type ? { at: entry.timestamp, ...recordOf(entry.payload) } : [],
    );
  const items = payloads('response_item').filter(({ type }) => type === 'message');
  // Events repeat the items, so they are read only in a log that has none.
  const events = payloads('event_msg').flatMap(({ type, message, at }) =>
    type === 'user_message' || type === 'agent_message'
      ? { role: type === 'user_message' ? 'user' : 'assistant', content: message, at }
      : [],
  );
  const [session] = payloads('session_meta');
  const messages = (items.length > 0 ? items : events).map((message) => asTyped(message, typedInCodex));
  return conversation(messages, { id: session?.id, at: session?.at });
}

const isCursorEntry = (entry: Json): boolean =>
  typeof entry.role === 'string' && !('content' in entry) && 'content' in recordOf(entry.message);

function typedInCursor(text: string): string {
  const queries = text.split('<user_query>').slice(1);
  if (queries.length > 0) return queries.map((query) => query.split('</user_query>')[0]).join('\n\n');
  return CURSOR_CONTEXT.test(text) ? '' : text;
}

function fromCursor(entries: Json[]): Conversation {
  const messages = entries.map(({ message, ...entry }) => ({ ...entry, ...recordOf(message) }));
  return conversation(
    messages.map((message) => asTyped(message, typedInCursor)),
    {},
  );
}

/** Undefined when the entries are not a log of Claude Code, Codex or Cursor. */
export function fromAgentLog(entries: Json[]): Conversation | undefined {
  if (entries.some(isClaudeCodeMessage)) return fromClaudeCode(entries);
  if (entries.some(isCodexEntry)) return fromCodex(entries);
  return entries.some(isCursorEntry) ? fromCursor(entries) : undefined;
}
