import { z } from 'zod';
import { LlmFailure } from './failure.js';
import type { Task } from './request.js';

/** Mistral's reasoning models send a list of parts, with their thinking in one of its own. */
const Parts = z
  .array(z.object({ type: z.string(), text: z.string().optional() }))
  .transform((parts) => parts.map(({ type, text = '' }) => (type === 'text' ? text : '')).join(''));

const Tokens = z.int().min(0).nullish();

/** Compatible servers leave out much of what OpenAI sends. */
const Completion = z.object({
  choices: z.array(
    z.object({
      finish_reason: z.string().nullish(),
      message: z.object({ content: z.union([z.string(), Parts]).nullish(), refusal: z.string().nullish() }),
    }),
  ),
  usage: z.object({ prompt_tokens: Tokens, total_tokens: Tokens }).nullish(),
});
export type Completion = z.infer<typeof Completion>;

function parseJson(text: string): unknown {
  try {
    // Postgres can store neither a NUL nor half a surrogate pair.
    return JSON.parse(text, (_key, value: unknown) =>
      typeof value === 'string' ? value.toWellFormed().replaceAll('\0', '') : value,
    );
  } catch {
    return undefined;
  }
}

export function completionIn(body: string): Completion {
  const completion = Completion.safeParse(parseJson(body));
  if (!completion.success) throw new LlmFailure('malformed');
  return completion.data;
}

const MOST_CHARACTERS_PER_TOKEN = 6;

/**
 * Ollama cuts a prompt to its context and answers as if it had read it all. It then reports a prompt that fills a
 * context of a usual size, or far fewer tokens than were sent. A false alarm costs only a smaller window.
 */
export function hasCutPrompt({ usage }: Completion, promptLength: number): boolean {
  const read = usage?.prompt_tokens ?? 0;
  if (read < 2_000) return false;
  const fillsContext = Math.abs(read - 2 ** Math.round(Math.log2(read))) <= 2;
  return fillsContext || promptLength > read * MOST_CHARACTERS_PER_TOKEN;
}

/** The outermost objects and lists of objects in a text, an unfinished last one included. */
function* jsonIn(text: string): Generator<string> {
  const opening = /\{\s*"|\[\s*\{/g;
  for (let found; (found = opening.exec(text));) {
    let [at, depth, inString] = [found.index, 0, false];
    do {
      const character = text.charAt(at++);
      if (character === '"') inString = !inString;
      else if (inString) at += character === '\\' ? 1 : 0;
      else if ('{['.includes(character)) depth++;
      else if ('}]'.includes(character)) depth--;
    } while (depth > 0 && at < text.length);
    yield text.slice(found.index, at);
    opening.lastIndex = at;
  }
}

const BARE_EMPTY_LIST = /^\s*(?:```\w*\s*)?\[\s*\]\s*(?:```\s*)?$/;

/**
 * The valid items of a completion's answer, which may be a bare list and may have prose round it. It is empty only
 * when the reply holds no other JSON: anything short of that is a failure.
 */
export function itemsIn<Item>({ choices: [choice] }: Completion, { shape }: Task<Item>['answer']): Item[] {
  if (choice?.message.refusal || choice?.finish_reason === 'content_filter') throw new LlmFailure('refused');
  if (/length$/.test(choice?.finish_reason ?? '')) throw new LlmFailure('cut_off');
  const text = choice?.message.content?.split('</think>').at(-1) ?? '';
  if (BARE_EMPTY_LIST.test(text)) return [];

  for (const [field, { element }] of Object.entries(shape)) {
    const lists = [...jsonIn(text)].map((json) => {
      const value = parseJson(json);
      const list = Array.isArray(value) ? value : (Object(value) as Record<string, unknown>)[field];
      return Array.isArray(list) ? (list as unknown[]) : undefined;
    });
    const items = lists
      .map((list = []) => list.flatMap((item) => element.safeParse(item).data ?? []))
      .findLast((valid) => valid.length > 0);
    if (items) return items;
    if (lists.length > 0 && lists.every((list) => list?.length === 0)) return [];
  }
  throw new LlmFailure('malformed');
}
