import { singleLine } from '../text/controls.js';
import { timeOf } from '../text/time.js';
import type { Conversation } from './conversation.js';
import { isRecord, type Message, messageChunks, stringOf } from './messages.js';

export type Json = Record<string, unknown>;

export const recordOf = (value: unknown): Json => (isRecord(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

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
  };
}
