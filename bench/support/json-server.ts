import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { freePort } from '../../cli/src/processes/ports.js';

/** Answers every request on loopback with JSON, and drops the connection if `answer` fails. */
export async function serveJson(answer: (body: unknown) => Promise<object>) {
  const server = createServer((request, response) => {
    json(request)
      .then(answer)
      .then((body) =>
        response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body)),
      )
      .catch(() => response.destroy());
  });
  const port = await freePort();
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${port}`, stop: () => server.close().closeAllConnections() };
}
