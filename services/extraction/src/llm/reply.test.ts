import { expect, it } from 'vitest';
import { z } from 'zod';
import { hasCutPrompt, itemsIn } from './reply.js';

const Answer = z.object({ items: z.array(z.object({ text: z.string() })) });
const read = (content) => itemsIn({ choices: [{ finish_reason: 'stop', message: { content } }] }, Answer);

const ITEM = '{"text": "a } \\" ["}';

it.each([
  `Here is {your} "answer" [1]:\n\`\`\`json\n{"items": [${ITEM}]}\n\`\`\`\nAnything else?`,
  `<think>Perhaps {"items": []} or {</think>{"items": [${ITEM}]}`,
  '{"items": [{"text": "a } \\" [\\u0000"}]}',
  `[${ITEM}]`,
  `{"items": [{"text": 1}, ${ITEM}, null]}`,
  `{"items": [${ITEM}]} With nothing to say, I would have sent {"items":[]}.`,
  `Not {"items":[]} but {"items": [${ITEM}]}`,
])('X6 finds the answer in %s', (content) => {
  expect(read(content)).toEqual([{ text: 'a } " [' }]);
});

it.each(['{"items": []}', 'Nothing: {"items": []}', '[]', '```json\n[ ]\n```'])(
  'takes %s for an empty answer',
  (content) => expect(read(content)).toEqual([]),
);

it.each([
  null,
  '',
  'Nothing to remember.',
  'I cannot fill in the [] here.',
  '{}',
  `{"items": [${ITEM}, {"te`,
  '{"items": [1]}',
  '{"outer": {"items": []}, "cut',
  `{"items": [${ITEM},]} or else {"items": []}`,
])('X6 does not take %s for an empty answer', (content) =>
  expect(() => read(content)).toThrow('not the JSON that was asked for'),
);

it.each([
  [4_096, 17_000, true],
  [2_500, 30_000, true],
  [3_900, 17_000, false],
  [undefined, 17_000, false],
])('X6 takes %s tokens read of %s characters for a cut prompt: %s', (prompt_tokens, sent, isCut) =>
  expect(hasCutPrompt({ choices: [], usage: { prompt_tokens } }, sent)).toBe(isCut),
);
