// Messages as agent frameworks hold them, brought to the shape that OpenAI and Anthropic share.
import { VouchError } from '#contracts';
import { isRecord, type Message, stringOf } from './messages.js';
import { listOf } from './records.js';

/** The types that LangChain and Gemini's Interactions API have in place of a role. */
const ROLE_OF_TYPE = new Map([
  ['human', 'user'],
  ['user_input', 'user'],
  ['ai', 'assistant'],
  ['model_output', 'assistant'],
]);
const MACHINE_TYPE =
  /^(?:system|developer|tool|function|remove|reasoning|thought|compaction)$|_(?:call|output|result)$/;
const TEXT_FIELDS = ['content', 'content_blocks', 'text', 'parts', 'message', 'data', 'kwargs'];
const AUDIO_PARTS = new Set<unknown>(['audio', 'input_audio', 'output_audio']);

/** LangChain wraps a message's fields, both as JSON and as a stored message. */
function unwrapped(message: Message): Message {
  if (message.role) return message;
  if (isRecord(message.kwargs)) return { ...message.kwargs, type: listOf(message.id).at(-1) };
  return isRecord(message.data) ? { ...message.data, type: message.type } : message;
}

function roleOf(message: Message): string | undefined {
  if (message.role) return stringOf(message.role);
  const type = stringOf(message.type)
    ?.replace(/Message(?:Chunk)?$/, '')
    .toLowerCase();
  // Gemini's default.
  if (!type) return Array.isArray(message.parts) ? 'user' : undefined;
  // An item of a type that is new to us is passed over only when no words would be lost with it.
  const isMachine = MACHINE_TYPE.test(type) || !TEXT_FIELDS.some((field) => message[field]);
  return ROLE_OF_TYPE.get(type) ?? (isMachine ? 'tool' : undefined);
}

function plainPart(part: unknown): unknown {
  if (!isRecord(part)) return part;
  if (AUDIO_PARTS.has(part.type) && part.transcript) return { text: part.transcript };
  // Gemini's parts have no type: one without text is a call, a result or a file.
  return part.type === undefined && typeof part.text !== 'string' ? { type: 'other' } : part;
}

/** One for one, so that evidence counts turns as their sender does. */
export const plainMessages = (messages: Message[]): Message[] =>
  messages.map(unwrapped).map((message, turn) => {
    const role = roleOf(message);
    if (!role) throw new VouchError('invalid_request', `messages.${turn}.role: is required.`);
    const content = message.content || (message.parts ?? message.content_blocks);
    return {
      ...message,
      role,
      content: Array.isArray(content) ? content.map(plainPart) : content,
      created_at: message.created_at ?? message.createdAt,
    };
  });
