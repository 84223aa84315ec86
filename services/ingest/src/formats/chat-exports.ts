import { timeOf } from '../text/time.js';
import { unreadable } from '../text/unreadable.js';
import { fromAgentLog } from './agent-logs.js';
import { lastBranch } from './branches.js';
import type { Conversation } from './conversation.js';
import { isRecord } from './messages.js';
import { conversation, type Json, listOf, recordOf } from './records.js';
import { isSlackMessage, slackMessages } from './slack.js';
import { fromRecording, fromSegments, isSegment } from './speech-json.js';

/** Some exports link a node to its parent, some to its children, and some to neither. */
function currentBranch(mapping: Json, current: unknown): Json[] {
  const entries = Object.entries(mapping).map(([id, node]) => [id, recordOf(node)] as const);
  const parentOf = new Map(
    entries.flatMap(([id, { children }]) => listOf(children).map((child) => [child, id] as const)),
  );
  const nodes = entries.map(([id, node]) => {
    const message = recordOf(node.message);
    return {
      id,
      parent: node.parent ?? parentOf.get(id),
      at: timeOf(message.create_time)?.getTime(),
      message,
    };
  });
  return lastBranch(nodes, current).map(({ message }) => message);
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
    const { attachments } = recordOf(message.metadata);
    return isShown
      ? [{ role, content: parts, at: message.create_time, channel: message.channel, attachments }]
      : [];
  });
  return conversation(messages, {
    id: chat.conversation_id ?? chat.id,
    title: chat.title,
    at: chat.create_time,
  });
}

function fromClaude(chat: Json): Conversation {
  const all = listOf(chat.chat_messages).map(recordOf);
  const nodes = all.map((message, index) => ({
    id: message.uuid ?? index,
    parent: message.parent_message_uuid,
    at: timeOf(message.created_at)?.getTime(),
    message,
  }));
  const shown = nodes.some(({ parent }) => parent)
    ? lastBranch(nodes, chat.current_leaf_message_uuid).map(({ message }) => message)
    : all;
  const messages = shown
    // `text` runs thinking and tool use together with the answer, so it is only for exports without parts.
    .map(({ sender, content, text, created_at, attachments, files }) => ({
      role: sender,
      content: listOf(content).length > 0 ? content : text,
      at: created_at,
      attachments: [...listOf(attachments), ...listOf(files)],
    }));
  return conversation(messages, { id: chat.uuid, title: chat.name, at: chat.created_at });
}

const hasRole = (entry: Json): boolean => typeof entry.role === 'string' && 'content' in entry;

function fromMessages(messages: Json[], about: Json = {}): Conversation {
  // Tool calls and the like have a type in place of a role.
  const unowned = messages.findIndex(({ role, type, content, text }) => !role && !type && (content || text));
  if (unowned !== -1)
    throw unreadable(
      `has a message with no \`role\`: number ${unowned + 1} of its list. Give it one, or remove it.`,
    );
  return conversation(
    messages.map((message) => ({ ...message, content: message.content ?? message.text })),
    { id: about.session_id, title: about.title, at: about.ended_at },
  );
}

function fromRecord(record: Json): Conversation | undefined {
  if (isRecord(record.mapping)) return fromChatGpt(record);
  if (Array.isArray(record.chat_messages)) return fromClaude(record);
  const messages = listOf(record.messages ?? record.input).map(recordOf);
  if (messages.some(hasRole)) return fromMessages(messages, record);
  if (messages.some(isSlackMessage)) return conversation(slackMessages(messages), { title: record.name });
  return fromRecording(record);
}

/** The conversation whose messages are the entries themselves. */
function fromEntries(entries: Json[]): Conversation | undefined {
  const log = fromAgentLog(entries);
  if (log) return log;
  if (entries.some(hasRole)) return fromMessages(entries);
  if (entries.some(isSlackMessage)) return conversation(slackMessages(entries), {});
  return entries.some(isSegment) ? fromSegments(entries) : undefined;
}

/** Takes off the wrapping that export tools and Fireflies' API put around their records. */
function unwrapped(value: unknown): unknown {
  const { conversations, data } = recordOf(value);
  const { transcript, transcripts } = isRecord(data) ? data : recordOf(value);
  if (isRecord(transcript)) return transcript;
  return [conversations, transcripts].find(Array.isArray) ?? [value];
}

const holdsMessages = ({ mapping, chat_messages, messages, segments, sentences }: Json): boolean =>
  [mapping, chat_messages, messages, segments, sentences].some(
    (held) => typeof held !== 'number' && Object.keys(held ?? {}).length > 0,
  );

/** The conversations in the values of a JSON or JSON Lines file; none when its shape is unknown. */
export function conversationsIn(values: unknown[]): Conversation[] {
  const records = values.flat().flatMap(unwrapped).map(recordOf);
  const whole = records.map((record) =>
    record.role || record.type === 'message' ? undefined : fromRecord(record),
  );
  const loose = fromEntries(records.filter((_, index) => !whole[index]));
  const conversations = [loose, ...whole].filter((found) => found !== undefined);
  const unread = records.findIndex((record, index) => !whole[index] && !record.type && holdsMessages(record));
  if (conversations.length > 0 && unread !== -1)
    throw unreadable(
      `has a conversation in a shape that is not known: number ${unread + 1} of ${records.length}. Export it again, or remove that one.`,
    );
  return conversations;
}
