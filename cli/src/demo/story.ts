import { setTimeout as sleep } from 'node:timers/promises';
import type { CallOutput, Candidate, getContext, Problem, search, SignedIn, Status } from '#contracts';
import { oneLine } from '../terminal.js';
import { BUDGET, CLIENT, MESSAGES, QUESTION } from './conversation.js';

const PATIENCE_MS = 300_000;

type Api = ReturnType<typeof apiAt>;

const apiAt = (url: string, token?: string) =>
  async function send<Body>(path: string, body?: object): Promise<Body> {
    const response = await fetch(`${url}/api/v1${path}`, {
      method: body ? 'POST' : 'GET',
      headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path}: ${((await response.json()) as Problem).detail}`);
    return (await response.json()) as Body;
  };

async function idle(api: Api): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await api<Status>('/status')).idle) {
    if (Date.now() > deadline) throw new Error('The background work did not finish in five minutes.');
    await sleep(100);
  }
}

const step = (title: string) => console.log(`\n${title}`);
const detail = (text: string, indent = '   ') => console.log(`${indent}${oneLine(text)}`);

async function ask(assistant: Api): Promise<void> {
  const found = await assistant<CallOutput<typeof search>>('/search', {
    query: QUESTION,
    scopes: [CLIENT.slug],
  });
  detail(`Search: "${QUESTION}"`);
  for (const { memory } of found.items) detail(`Found: ${memory.content}`);
  if (found.items.length === 0) detail('Found nothing.');
  if (found.degraded) detail('(A model is missing, so this search could not use all that it knows.)');
}

/** Prints each step as it happens, and uses the public API only. */
export async function tellStory(url: string, signIn: { email: string; password: string }): Promise<void> {
  const owner = apiAt(url, (await apiAt(url)<SignedIn>('/auth/sign-in', signIn)).token);
  await owner('/scopes', CLIENT);
  const assistant = apiAt(url, (await owner<{ secret: string }>('/keys', { name: 'Demo assistant' })).secret);

  step(`1. An assistant hands in a finished conversation about ${CLIENT.name}, an invented client.`);
  for (const message of MESSAGES)
    detail(`${'name' in message ? message.name : 'Assistant'}: ${message.content}`);
  await assistant('/sessions', { session_id: 'demo', scope: CLIENT.slug, messages: MESSAGES });
  await idle(owner);

  step('2. Vouch proposes what is worth remembering, each with its evidence.');
  const { items: proposals } = await owner<{ items: Candidate[] }>('/memory-candidates');
  for (const { type, content, evidence } of proposals) {
    detail(`[${type}] ${content}`);
    for (const { quote } of evidence) detail(`evidence: "${quote}"`, '     ');
  }
  const budget = proposals.find(({ evidence }) => evidence.some(({ quote }) => quote.includes(BUDGET)));
  const chosen = budget ?? proposals[0];
  if (!chosen)
    throw new Error('The conversation gave no proposal. If VOUCH_LLM_MODEL is set, check that model.');

  step('3. A proposal is not memory. The assistant cannot recall any of it yet.');
  await ask(assistant);

  step('4. A person approves one. The others wait in the inbox.');
  await owner(`/memory-candidates/${chosen.id}/approve`, {});
  detail(`Approved: ${chosen.content}`);
  await idle(owner);

  step('5. The same question, which shares no word with the memory.');
  await ask(assistant);

  step("6. The assistant's next conversation starts with this context.");
  const context = await assistant<CallOutput<typeof getContext>>('/context', {
    scopes: [CLIENT.slug],
    query: 'Plan the spring campaign',
  });
  for (const line of context.text.split('\n')) detail(line);
  await idle(owner);

  step('7. Every step is in a log that shows tampering.');
  const { items: entries } = await owner<{ items: { action: string }[] }>(`/audit?limit=200`);
  const chain = await owner<{ valid: boolean; entries: number }>('/audit/verify');
  detail([...new Set(entries.map(({ action }) => action))].join(', '));
  detail(`${chain.entries} entries; the hash chain is ${chain.valid ? 'valid' : 'BROKEN'}.`);
}
