import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { encodeVector } from '#contracts';
import { freePort } from '../../support/index.js';
import type { Corpus } from '../floor.js';

/** The corpus's model behind an OpenAI-compatible route on loopback, for a peer in another process. */
export async function serveEmbeddings({ vectors, embed }: Corpus) {
  const server = createServer((request, response) => {
    const reply = async () => {
      const { input, encoding_format } = (await json(request)) as {
        input: string | string[];
        encoding_format?: string;
      };
      const data = [];
      for (const [index, text] of [input].flat().entries()) {
        const vector = vectors.get(text) ?? (await embed(text));
        data.push({ index, embedding: encoding_format === 'base64' ? encodeVector(vector) : [...vector] });
      }
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ data }));
    };
    reply().catch(() => response.destroy());
  });
  const port = await freePort();
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${port}/v1`, stop: () => server.close().closeAllConnections() };
}
