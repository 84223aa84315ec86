import { expect, it } from 'vitest';
import { z } from 'zod';
import { answerIn } from './reply.js';

const Answer = z.object({ items: z.array(z.string()) });
const read = (content) => answerIn({ choices: [{ finish_reason: 'stop', message: { content } }] }, Answer);

it.each([
  'Here is {your} "answer":\n```json\n{"items": ["a } \\" {"]}\n```\nAnything else?',
  '<think>Perhaps {"items": []} or {</think>{"items": ["a } \\" {"]}',
  '{"items": ["a } \\" {\\u0000"]}',
])('finds the answer in %s', (content) => {
  expect(read(content)).toEqual({ items: ['a } " {'] });
});

it.each([
  null,
  '',
  'Nothing to remember.',
  '{}',
  '[]',
  '{"items": ["a", "b',
  '{"items": [1]}',
  '{"outer": {"items": []}, "cut',
])('X6 does not take %s for an empty answer', (content) =>
  expect(() => read(content)).toThrow('not the JSON that was asked for'),
);
