import { singleLine } from '../text/controls.js';
import { timeOf } from '../text/time.js';
import type { Conversation } from './conversation.js';
import { isRecord, type Message, messageChunks, stringOf } from './messages.js';

type Json = Record<string, unknown>;

const recordOf = (value: unknown): Json => (isRecord(value) ? value : {});
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function conversation(
  messages: Message[],
  about: { id?: unknown; title?: unknown; at?: unknown },
): Conversation {
  return {
    kind: 'transcript',
    sessionId: singleLine(stringOf(about.id)),
    title: singleLine(stringOf(about.title), 300),
    occurredAt: timeOf(about.at),
    chunks: messageChunks(messages),
  };
}

/** Edits and retries make a tree. The conversation is the branch that the user last saw. */
function currentBranch(mapping: Json, current: unknown): Json[] {
  const nodes = new Map<unknown, Json>(Object.entries(mapping).map(([id, node]) => [id, recordOf(node)]));
  const parents = new Set([...nodes.values()].map((node) => node.parent));
  const timeAt = (id: unknown) => Number(recordOf(nodes.get(id)?.message).create_time) || 0;
  const leaves = [...nodes.keys()].filter((id) => !parents.has(id));
  let id = nodes.has(current) ? current : leaves.sort((a, b) => timeAt(a) - timeAt(b)).at(-1);

  const branch: Json[] = [];
  for (let node = nodes.get(id); node; node = nodes.get(id)) {
    nodes.delete(id);
    branch.push(recordOf(node.message));
    id = node.parent;
  }
  return branch.reverse();
}

function fromChatGpt(chat: Json): Conversation {
  const messages = currentBranch(recordOf(chat.mapping), chat.current_node).flatMap((message) => {
    const { content_type: type, parts } = recordOf(message.content);
    const { role } = recordOf(message.author);
    const isShown =
      role !== 'system' &&
      role !== 'tool' &&
      (type === 'text' || type === 'multimodal_text') &&
      (message.recipient ?? 'all') === 'all' &&
      !recordOf(message.metadata).is_visually_hidden_from_conversation;
    return isShown ? [{ role, content: parts, at: message.create_time, channel: message.channel }] : [];
  });
  return conversation(messages, {
    id: chat.conversation_id ?? chat.id,
    title: chat.title,
    at: chat.create_time,
  });
}

function fromClaude(chat: Json): Conversation {
  const messages = listOf(chat.chat_messages)
    .map(recordOf)
    // `text` runs thinking and tool use together with the answer, so it is only for exports without parts.
    .map(({ sender, content, text, created_at }) => ({
      role: sender,
      content: listOf(content).length > 0 ? content : text,
      at: created_at,
    }));
  return conversation(messages, { id: chat.uuid, title: chat.name, at: chat.created_at });
}

const isClaudeCodeMessage = (entry: Json): boolean =>
  'type' in entry && typeof recordOf(entry.message).role === 'string';

function fromClaudeCode(entries: Json[]): Conversation {
  const logged = entries.filter(isClaudeCodeMessage);
  const messages = logged.map((entry) =>
    entry.isMeta || entry.isSidechain || entry.isCompactSummary || entry.isApiErrorMessage
      ? {}
      : { ...recordOf(entry.message), at: entry.timestamp },
  );
  const title = entries.find((entry) => entry.type === 'summary')?.summary;
  return conversation(messages, { id: logged.at(-1)?.sessionId, title });
}

const hasRole = (entry: Json): boolean => typeof entry.role === 'string' && 'content' in entry;

function fromRecord(record: Json): Conversation | undefined {
  if (isRecord(record.mapping)) return fromChatGpt(record);
  if (Array.isArray(record.chat_messages)) return fromClaude(record);
  const messages = listOf(record.messages ?? record.input).map(recordOf);
  if (!messages.some(hasRole)) return undefined;
  return conversation(messages, { id: record.session_id, title: record.title, at: record.ended_at });
}

/** The conversations in the values of a JSON or JSON Lines file; none when its shape is unknown. */
export function conversationsIn(values: unknown[]): Conversation[] {
  const records = values
    .flat()
    .flatMap((value) =>
      isRecord(value) && Array.isArray(value.conversations) ? value.conversations : [value],
    )
    .map(recordOf);
  if (records.some(isClaudeCodeMessage)) return [fromClaudeCode(records)];
  if (records.some(hasRole)) return [conversation(records, {})];
  return records.flatMap((record) => fromRecord(record) ?? []);
}
