import { ChatMessage, HumanMessage } from '@langchain/core/messages';
import { expect, it } from 'vitest';
import { parseInput, Session } from '#contracts';
import { ANSWERED, CONVERSATIONS, SAID } from '../../../../testing/fixtures/ingest/frameworks.js';
import { sessionSubmission } from '../accepting/submission.js';

async function chunksOf(messages) {
  const session = parseInput(Session, JSON.parse(JSON.stringify({ session_id: 'chat', messages })));
  const [{ chunks }] = await sessionSubmission(session).read();
  return [...chunks];
}

it.each(Object.entries(CONVERSATIONS))('X4 reads only what was said in %s', async (_name, messages) => {
  expect(JSON.stringify(messages)).toContain('Lisbon');
  expect(await chunksOf(messages)).toMatchObject([
    { role: 'user', speaker: null, text: SAID },
    { role: 'assistant', speaker: null, text: ANSWERED, turn: messages.length - 1 },
  ]);
});

it.each([
  ['a name in LangChain', new HumanMessage({ content: SAID, name: 'Ann' }), { speaker: 'Ann', role: 'user' }],
  ['a role of its own in LangChain', new ChatMessage(SAID, 'Ann'), { speaker: 'Ann', role: null }],
  ['Gemini without a role', { role: null, parts: [{ text: SAID, thought: null }] }, { role: 'user' }],
  ['the words of a recording', { role: 'user', content: [{ type: 'audio', transcript: SAID }] }, {}],
  [
    'text that is given both ways, once',
    { role: 'user', content: SAID, parts: [{ type: 'text', text: SAID }], createdAt: '2026-03-02T09:00:00Z' },
    { at: new Date('2026-03-02T09:00:00Z') },
  ],
])('reads %s', async (_what, message, expected) => {
  expect(await chunksOf([message])).toMatchObject([{ text: SAID, ...expected }]);
});

it('X4 passes over an unknown item that holds no words, and a lone tool result', async () => {
  const reference = { type: 'item_reference', id: 'i' };
  expect(await chunksOf([reference, new HumanMessage(SAID)])).toMatchObject([{ turn: 1 }]);
  expect(await chunksOf([{ role: 'user', parts: [{ functionResponse: {} }] }])).toEqual([]);
});

it.each([
  {},
  { content: SAID },
  { type: 'message', content: SAID },
  { type: 'generic', data: { content: SAID } },
  { type: 'constructor', id: 7, kwargs: { content: SAID } },
  { type: 'user', message: { role: 'user', content: SAID } },
])('X6 refuses %j, whose words would be lost', async (message) => {
  await expect(chunksOf([new HumanMessage(SAID), message])).rejects.toThrow('messages.1.role: is required.');
});
