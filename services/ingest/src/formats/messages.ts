import { normalise } from '#text';
import { singleLine, withoutControls } from '../text/controls.js';
import { outsideMachineBlocks } from '../text/machine-blocks.js';
import { momentOf } from '../text/time.js';
import type { Chunk, Voice } from './conversation.js';

/** A message in the shape that OpenAI and Anthropic share. Nothing in it is taken on trust. */
export type Message = Record<string, unknown>;

const USER = /^(?:user|human)$/;
const ASSISTANT = /^(?:assistant|ai|model|bot|chatbot)$/;
const MACHINE =
  /^(?:(?:system|tool|function)(?:[ _-]?(?:prompt|message|call|use|output|result|response)s?)?|developer|ipython|thinking|reasoning|observation)$/;
const SPOKEN_PARTS = new Set<unknown>([undefined, 'text', 'input_text', 'output_text']);
/** Between two parts, so that a block can span them. No text holds it, as controls are removed first. */
const SEAM = '\0';

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const stringOf = (value: unknown): string | undefined =>
  typeof value === 'string' ? value : undefined;

function voiceOf(message: Message): Voice | undefined {
  const role = singleLine(stringOf(message.role));
  const word = normalise(role ?? '').replace(/\.$/, '');
  if (!role || MACHINE.test(word) || message.channel === 'analysis') return undefined;
  const speaker = singleLine(stringOf(message.name)) ?? null;
  if (USER.test(word)) return { speaker, role: 'user' };
  if (ASSISTANT.test(word)) return { speaker, role: 'assistant' };
  return { speaker: speaker ?? role, role: null };
}

function textOf(part: unknown): string {
  if (!isRecord(part)) return stringOf(part) ?? '';
  return SPOKEN_PARTS.has(part.type) && part.thought !== true ? (stringOf(part.text) ?? '') : '';
}

const partsOf = ({ content }: Message): unknown[] => (Array.isArray(content) ? content : [content]);

/** True for a message with nothing in it at all, not even a tool call or a picture. */
export const isBlank = (message: Message): boolean =>
  !message.tool_calls &&
  partsOf(message).every((part) =>
    isRecord(part) && !SPOKEN_PARTS.has(part.type) ? false : !/[^\s\p{Cc}\p{Cf}]/u.test(textOf(part)),
  );

/** What people and the assistant said: no system prompt, tool call, tool output, thinking or recalled memory. */
export function* messageChunks(messages: Message[]): Generator<Chunk> {
  for (const [turn, message] of messages.entries()) {
    const voice = voiceOf(message);
    if (!voice) continue;
    const when = momentOf(message.at ?? message.timestamp ?? message.created_at) ?? { at: null };
    const parts = partsOf(message).map((part) => withoutControls(textOf(part)));
    for (const stretch of outsideMachineBlocks(parts.join(`${SEAM}\n`))) {
      for (const part of stretch.split(SEAM)) {
        const text = part.trim();
        if (text) yield { turn, ...voice, text, ...when };
      }
    }
  }
}
