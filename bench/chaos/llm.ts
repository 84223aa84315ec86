import { setTimeout as pause } from 'node:timers/promises';
import { serveJson } from '../support/index.js';

interface Question {
  turns?: { turn: number; text: string }[];
  items?: { index: number }[];
}

/** One object serves as a note's description and as a pair's verdict: each task reads its own fields. */
const answerTo = ({ turns = [], items = [] }: Question) => ({
  memories: turns.map(({ turn, text }) => ({
    turn,
    quote: text,
    content: text,
    type: 'decision',
    confidence: 1,
  })),
  items: items.map(({ index }) => ({ index, type: 'fact', summary: 'A note.', relation: 'distinct' })),
});

export type StallingLlm = Awaited<ReturnType<typeof startStallingLlm>>;

/** A scripted OpenAI-compatible server on loopback. It proposes every turn, and can be made to hang. */
export async function startStallingLlm() {
  let stalled: Promise<unknown> = Promise.resolve();
  const { url, stop } = await serveJson(async (body) => {
    const { messages } = body as { messages: { content: string }[] };
    await stalled;
    const content = JSON.stringify(answerTo(JSON.parse(messages.at(-1)?.content ?? '{}') as Question));
    return { choices: [{ finish_reason: 'stop', message: { content } }] };
  });
  return {
    env: { OPENAI_BASE_URL: `${url}/v1`, VOUCH_LLM_MODEL: 'scripted', VOUCH_LLM_TIMEOUT_SECONDS: '2' },
    stall: (ms: number) => (stalled = pause(ms)),
    close: stop,
  };
}
