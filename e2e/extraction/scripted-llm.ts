import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

export const completion = (content, { finish_reason = 'stop', refusal = null, tokens = 10 } = {}) => ({
  body: {
    choices: [
      {
        finish_reason,
        message: { content: typeof content === 'string' ? content : JSON.stringify(content), refusal },
      },
    ],
    usage: { total_tokens: tokens },
  },
});

export const httpError = (status, message = 'No.', headers = {}) => ({
  status,
  headers,
  body: { error: { message } },
});

/** An OpenAI-compatible server on loopback. A script answers the requests whose data holds its marker word. */
export async function startScriptedLlm() {
  const scripts = new Map();
  const server = createServer(async (request, response) => {
    const sent = await json(request);
    const text = sent.messages.at(-1).content;
    const script = [...scripts].find(([marker]) => text.includes(marker))?.[1];
    const asked = { ...sent, data: JSON.parse(text), authorization: request.headers.authorization };
    const {
      status = 200,
      headers = {},
      body,
    } = script ? await script.answer(asked, script.requests.push(asked)) : completion({ items: [] });
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    /** `answer` gets the request and its number, from 1. Gives the list that the requests are added to. */
    script(marker, answer) {
      scripts.set(marker, { answer, requests: [] });
      return scripts.get(marker).requests;
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
