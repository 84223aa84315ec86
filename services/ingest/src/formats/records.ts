import { singleLine } from '../text/controls.js';
import { timeOf } from '../text/time.js';
import type { Conversation } from './conversation.js';
import { isRecord, type Message, messageChunks, stringOf } from './messages.js';

export type Json = Record<string, unknown>;

export const recordOf = (value: unknown): Json => (isRecord(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

const FILE_PARTS = /^(?:input_)?(?:image|document|file)/;

const hasFiles = ({ attachments, content }: Message): boolean =>
  listOf(attachments).length > 0 ||
  listOf(content)
    .map(recordOf)
    .some((part) => FILE_PARTS.test(stringOf(part.type ?? part.content_type) ?? ''));

function unreadInMessages(messages: Message[]): string[] {
  const count = messages.filter(hasFiles).length;
  const where = count === 1 ? 'a message' : `${count} messages`;
  return count > 0 ? [`What is attached to ${where} was not read. Send each file on its own.`] : [];
}

export function conversation(
  messages: Message[],
  about: { id?: unknown; title?: unknown; at?: unknown },
): Conversation {
  return {
    kind: 'transcript',
    sessionId: singleLine(stringOf(about.id)),
    title: singleLine(stringOf(about.title), 300),
    occurredAt: timeOf(about.at),
    chunks: messageChunks(messages),
    warnings: unreadInMessages(messages),
  };
}
