import { z } from 'zod';
import { LlmFailure } from './failure.js';

/** Compatible servers leave out much of what the client's types promise. */
export const Completion = z.object({
  choices: z.array(
    z.object({
      finish_reason: z.string().nullish(),
      message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
    }),
  ),
  usage: z.object({ total_tokens: z.int().min(0).nullish() }).nullish(),
});
export type Completion = z.infer<typeof Completion>;

/** The outermost objects in a text, so that prose, code fences and stray braces round the JSON do no harm. */
function* objectsIn(text: string): Generator<string> {
  let depth = 0;
  let start = 0;
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (inString) {
      if (character === '\\') at++;
      else inString = character !== '"';
    } else if (character === '"') inString = depth > 0;
    else if (character === '{' && depth++ === 0) start = at;
    else if (character === '}' && depth > 0 && --depth === 0) yield text.slice(start, at + 1);
  }
}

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

/** The answer in a completion. Anything short of a whole, valid one is a failure and never an empty answer. */
export function answerIn<Schema extends z.ZodType>(
  { choices: [choice] }: Completion,
  schema: Schema,
): z.output<Schema> {
  if (choice?.message.refusal || choice?.finish_reason === 'content_filter') throw new LlmFailure('refused');
  if (choice?.finish_reason === 'length') throw new LlmFailure('cut_off');
  const afterThinking = choice?.message.content?.split('</think>').at(-1) ?? '';
  const answer = [...objectsIn(afterThinking)]
    .map((text) => schema.safeParse(parseJson(text)))
    .findLast(({ success }) => success);
  if (!answer?.success) throw new LlmFailure('malformed');
  return answer.data;
}
