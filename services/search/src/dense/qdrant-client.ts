import { QdrantClient, type QdrantClientParams } from '@qdrant/js-client-rest';

type Request = (parameters: unknown, init: { dispatcher: undefined }) => unknown;

/**
 * The client hands Node's `fetch` a dispatcher from undici 6, which Node 26 refuses, and its later releases need
 * Node 22. So each request goes by Node's own dispatcher.
 */
export function qdrantClient(parameters: QdrantClientParams): QdrantClient {
  const client = new QdrantClient({ ...parameters, checkCompatibility: false });
  const requests = client.api() as unknown as Record<string, Request>;
  for (const [name, request] of Object.entries(requests)) {
    requests[name] = (given) => request(given, { dispatcher: undefined });
  }
  return client;
}
