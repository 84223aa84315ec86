// A chat agent with memory: it recalls before each answer, and hands in the conversation when its input ends.
import { randomUUID } from 'node:crypto';
import { createInterface } from 'node:readline';
import OpenAI from 'openai';
import { Vouch } from 'vouch';

const model = process.argv[2];
if (!model) throw new Error('Name the model as the first argument.');

const vouch = new Vouch();
const llm = new OpenAI();
const session_id = randomUUID();
const messages: { role: 'user' | 'assistant'; content: string }[] = [];

for await (const line of createInterface({ input: process.stdin })) {
  if (!line.trim()) continue;
  messages.push({ role: 'user', content: line });
  const memory = await vouch.getContext({ query: line, session_id });
  const { choices } = await llm.chat.completions.create({
    model,
    messages: [{ role: 'system', content: `You are the team's assistant.\n${memory.text}` }, ...messages],
  });
  const content = choices[0]?.message.content ?? '';
  messages.push({ role: 'assistant', content });
  console.log(content);
}

if (messages.length > 0) await vouch.submitSession({ session_id, messages });
