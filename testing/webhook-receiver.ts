import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
}

type Respond = (response: ServerResponse, request: Received) => unknown;

/** Keeps every request. Its `url` names `localhost`, which the shared stack's webhooks may call. */
export async function startReceiver(
  respond: Respond = (response) => response.end(),
  host = '127.0.0.1',
  wantedPort = 0,
) {
  const requests: Received[] = [];
  const server = createServer((request, response) => {
    const chunks: Buffer[] = [];
    request
      .on('data', (chunk: Buffer) => chunks.push(chunk))
      .on('end', () => {
        const received = {
          path: request.url ?? '',
          headers: request.headers,
          body: Buffer.concat(chunks).toString(),
        };
        requests.push(received);
        receiver.respond(response, received);
      });
  }).listen(wantedPort, host);
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  const receiver = {
    url: `http://localhost:${port}/hook`,
    port,
    requests,
    respond,
    close: () => server.close().closeAllConnections(),
  };
  return receiver;
}
