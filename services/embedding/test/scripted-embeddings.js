import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/** A text's vector says which of these it is about, so that other words can find it. */
const TOPICS = [/budget|spend/i, /office|premises/i, /archive/i, /ready/i, /parcel|shipment/i];

/** An OpenAI-compatible embeddings endpoint. Its vectors are not of unit length and come in reverse order. */
export async function startScriptedEmbeddings() {
  const endpoint = {
    requests: [],
    /** May wait, and may give `{status, body}` to answer in the endpoint's place. */
    intercept: () => undefined,
    close: () => server.close().closeAllConnections(),
  };
  const server = createServer(async (request, response) => {
    const asked = await json(request);
    endpoint.requests.push({ ...asked, path: request.url, authorization: request.headers.authorization });
    const data = asked.input.map((text, index) => {
      const about = TOPICS.map((topic) => (topic.test(text) ? 3 : 0));
      return { index, embedding: [...about, about.some(Boolean) ? 0 : 3] };
    });
    const { status = 200, body = { data: data.reverse() } } = (await endpoint.intercept(asked.input)) ?? {};
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(endpoint, { url: `http://127.0.0.1:${server.address().port}/v1` });
}
