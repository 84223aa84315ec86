import { request, type IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import type { CallOutput, getContext, search } from '#contracts';
import type { Client } from '../../testing/index.js';
import { percentile, timed, type OnProgress } from '../support/index.js';
import type { Note } from './notes.js';

export const LIMIT = 10;
const ROUNDS = 5;

/** One way to answer a question. It gives the texts that it found. */
export interface Side {
  name: string;
  search(question: string): Promise<string[]>;
  /** For a slow side: the share of the questions that it gets. */
  share?: number;
}

export type Peer = Side & { stop(): Promise<void> };

export interface Timing {
  name: string;
  mean: number;
  p50: number;
  p95: number;
  queries: number;
  /** The share of questions that found the note they were made from: proof that the side really searched. */
  found: number;
}

export interface Sample {
  ms: number;
  found: boolean;
}

/** With `node:http`, because `fetch` spends more than a millisecond of its own on each request. */
export async function postJson<Answer>(url: string, body: object, token?: string): Promise<Answer> {
  const headers = { ...(token && { authorization: `Bearer ${token}` }), 'content-type': 'application/json' };
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request(url, { method: 'POST', headers }, resolve).on('error', reject).end(JSON.stringify(body));
  });
  const answer = await json(response);
  if (response.statusCode !== 200) throw new Error(`${url} answered ${JSON.stringify(answer)}`);
  return answer as Answer;
}

/** `fields` gives the rest of each request. */
export const recallSide = (
  name: string,
  api: Client,
  route: 'search' | 'context',
  fields: () => object,
): Side => ({
  name,
  share: 0.4,
  async search(query) {
    const { items, degraded } = await postJson<CallOutput<typeof search | typeof getContext>>(
      `${api.url}/api/v1/${route}`,
      { query, ...fields() },
      api.token,
    );
    if (degraded)
      throw new Error('Search is degraded, so its time would mean nothing. Are the models present?');
    return items.map(({ memory }) => memory.content);
  },
});

export const vouchSide = (name: string, api: Client, scopes: string[], rerank: boolean): Side => ({
  ...recallSide(name, api, 'search', () => ({ scopes, rerank, limit: LIMIT })),
  ...(!rerank && { share: 1 }),
});

export async function ask(side: Side, { question, content }: Note): Promise<Sample> {
  const [ms, texts] = await timed(() => side.search(question));
  return { ms, found: texts.includes(content) };
}

export function timingOf(name: string, samples: Sample[]): Timing {
  const times = samples.map(({ ms }) => ms);
  const found = samples.filter((sample) => sample.found).length / samples.length;
  if (!(found > 0)) throw new Error(`${name} found none of the notes that it was asked for.`);
  const mean = times.reduce((sum, ms) => sum + ms) / times.length;
  return {
    name,
    mean,
    p50: percentile(times, 0.5),
    p95: percentile(times, 0.95),
    queries: times.length,
    found,
  };
}

export interface Questions {
  warmUp: Note[];
  timed: Note[];
}

/** One question at a time. The sides take turns in rounds, so that a slow minute of the machine hits them all. */
export async function race(sides: Side[], questions: Questions, onProgress: OnProgress) {
  const samples = new Map(sides.map((side) => [side, [] as Sample[]]));
  const portion = (side: Side, notes: Note[]) => notes.slice(0, Math.ceil(notes.length * (side.share ?? 1)));
  for (const side of sides) for (const note of portion(side, questions.warmUp)) await ask(side, note);
  for (let round = 0; round < ROUNDS; round++) {
    const notes = questions.timed.filter((_, index) => index % ROUNDS === round);
    for (const [side, taken] of samples) {
      for (const note of portion(side, notes)) taken.push(await ask(side, note));
    }
    onProgress('Searching', round + 1, ROUNDS);
  }
  return (side: Side): Timing => timingOf(side.name, samples.get(side) ?? []);
}
