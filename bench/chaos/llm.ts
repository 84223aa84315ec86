import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import { freePort } from '../support/index.js';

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
  const server = createServer((request, response) => {
    const reply = async () => {
      const { messages } = (await json(request)) as { messages: { content: string }[] };
      await stalled;
      const content = JSON.stringify(answerTo(JSON.parse(messages.at(-1)?.content ?? '{}') as Question));
      response.writeHead(200, { 'content-type': 'application/json' });
      response.end(JSON.stringify({ choices: [{ finish_reason: 'stop', message: { content } }] }));
    };
    reply().catch(() => response.destroy());
  });
  const port = await freePort();
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    env: {
      OPENAI_BASE_URL: `http://127.0.0.1:${port}/v1`,
      VOUCH_LLM_MODEL: 'scripted',
      VOUCH_LLM_TIMEOUT_SECONDS: '2',
    },
    stall: (ms: number) => (stalled = pause(ms)),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
