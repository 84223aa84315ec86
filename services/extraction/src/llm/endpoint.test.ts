import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { json } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { Connection } from './connection.js';
import { Endpoint } from './endpoint.js';
import { itemsIn } from './reply.js';

const TASK = {
  name: 'notes',
  instructions: 'List.',
  answer: z.object({ items: z.array(z.string().catch('')) }),
};
const reply = (content) => [200, { choices: [{ finish_reason: 'stop', message: { content } }] }];
const GOOD = reply('{"items": ["oak"]}');

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** `answer` gives a status and a body. */
async function serve(answer, env = {}) {
  const requests = [];
  const url = await listen(
    createServer(async (request, response) => {
      const sent = { ...(await json(request)), path: request.url };
      const [status, body] = answer(sent, requests.push(sent));
      response.writeHead(status).end(JSON.stringify(body));
    }),
  );
  const connection = new Connection({ baseUrl: `${url}/v1/?api-version=1`, apiKey: 'key' }, env);
  const endpoint = new Endpoint(connection, 'scripted', 8_192);
  const ask = async () =>
    itemsIn(await endpoint.complete(TASK, '{}', AbortSignal.timeout(30_000)), TASK.answer);
  return { requests, ask };
}

it('caps the reply by the name that Ollama and Mistral know, under a schema with no defaults', async () => {
  const { ask, requests } = await serve(() => GOOD);
  await ask();
  expect(requests).toMatchObject([{ max_tokens: 8_192, path: '/v1/chat/completions?api-version=1' }]);
  expect(JSON.stringify(requests)).not.toMatch(/max_completion_tokens|default/);
});

it("learns the cap's other name from a reasoning model", async () => {
  const message =
    "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.";
  const { ask, requests } = await serve((sent) => (sent.max_tokens ? [400, { error: { message } }] : GOOD));
  await ask();
  await ask();
  expect(requests.map((sent) => sent.max_completion_tokens)).toEqual([undefined, 8_192, 8_192]);
});

it.each([
  [400, { object: 'error', message: "This model's maximum context length is 8192 tokens." }],
  [
    429,
    {
      error: {
        message: 'Request too large for gpt-4o on tokens per min (TPM).',
        code: 'rate_limit_exceeded',
      },
    },
  ],
])('lowers a cap that is refused with %s %j', async (status, body) => {
  const { ask, requests } = await serve((sent) => (sent.max_tokens > 3_000 ? [status, body] : GOOD));
  expect(await ask()).toEqual(['oak']);
  expect(requests.at(-1)).toMatchObject({ max_tokens: 2_048, response_format: { type: 'json_schema' } });
});

it('keeps to strict JSON after a stray 400', async () => {
  const { ask, requests } = await serve((_, number) => (number === 1 ? [400, { error: 'Oops.' }] : GOOD));
  await ask();
  await ask();
  expect(requests.map((sent) => sent.response_format.type)).toEqual([
    'json_schema',
    'json_object',
    'json_schema',
  ]);
});

it('reads content that comes as a list of parts', async () => {
  const thinking = { type: 'thinking', thinking: [{ type: 'text', text: '{"items": ["elm"]}' }] };
  const { ask } = await serve(() => reply([thinking, { type: 'text', text: '{"items": ["oak"]}' }]));
  expect(await ask()).toEqual(['oak']);
});

it.each([
  [
    'quota_exhausted',
    429,
    { error: { message: 'You exceeded your current quota.', code: 'insufficient_quota' } },
  ],
  ['quota_exhausted', 400, { error: { message: 'Your credit balance is too low to access the API.' } }],
  ['bad_key', 400, [{ error: { message: 'API key not valid. Please pass a valid API key.' } }]],
  ['unknown_model', 404, { error: { message: 'model "scripted" not found, try pulling it first' } }],
  ['too_long', 429, { error: { message: 'Request too large for gpt-4o.' } }],
  ['rejected', 422, { detail: [{ loc: ['body', 'max_tokens'], msg: 'Extra inputs are not permitted' }] }],
  [
    'unavailable',
    429,
    [{ error: { message: 'You exceeded your current quota.', status: 'RESOURCE_EXHAUSTED' } }],
  ],
  ['malformed', 200, '<html>'],
])('X6 fails with %s on %s %j', async (code, status, body) => {
  const { ask } = await serve(() => [status, body]);
  await expect(ask()).rejects.toMatchObject({ code });
});

it('goes through the proxy that is set, unless NO_PROXY names the server', async () => {
  let tunnels = 0;
  const proxy = createServer().on('connect', (request, socket) => {
    tunnels++;
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    const inner = connect(Number(request.url.split(':')[1]), '127.0.0.1');
    for (const end of [socket, inner]) end.on('error', () => undefined);
    socket.pipe(inner).pipe(socket);
  });
  const HTTP_PROXY = await listen(proxy);
  for (const env of [{ HTTP_PROXY }, { HTTP_PROXY, NO_PROXY: '127.0.0.1' }]) {
    expect(await (await serve(() => GOOD, env)).ask()).toEqual(['oak']);
    expect(tunnels).toBe(1);
  }
});
