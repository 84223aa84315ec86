import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { type Env, proxiesFor } from '#platform';
import type { ModelSource, OnBytes } from './model-source.js';

type Fetch = typeof globalThis.fetch;

const STALL_MS = 60_000;

export function hubSource(name: string, env: Env, revision?: string, signal?: AbortSignal): ModelSource {
  const hubUrl = (env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  const repo = { type: 'model', name } as const;
  const { host } = new URL(hubUrl);
  return {
    cacheKey: name.replace('/', '--'),
    async copy(path, destination, onBytes) {
      const [{ downloadFile }, undici] = await Promise.all([import('@huggingface/hub'), import('undici')]);
      const dispatcher = new undici.EnvHttpProxyAgent({
        ...proxiesFor(hubUrl, env),
        headersTimeout: STALL_MS,
        bodyTimeout: STALL_MS,
      });
      const fetch = (async (url: string | URL, init?: object) =>
        withHubHeaders((await undici.fetch(url, { ...init, dispatcher, signal })) as Response)) as Fetch;
      try {
        const file = await downloadFile({ repo, revision, path, hubUrl, fetch, xet: false });
        if (file) await pipeline(counted(file, onBytes), createWriteStream(destination));
        return file !== null;
      } catch (error) {
        throw new Error(`Could not fetch ${path} from ${host}: ${rootCause(error)}.`, { cause: error });
      } finally {
        await dispatcher.destroy();
      }
    },
  };
}

/** The client insists on these headers, which a mirror or a caching proxy may leave out. */
function withHubHeaders({ body, status, headers }: Response): Response {
  const range = `bytes */${headers.get('content-length') ?? 0}`;
  const assumed = { etag: 'none', 'content-range': range, 'x-error-code': 'EntryNotFound' };
  return new Response(body, { status, headers: { ...assumed, ...Object.fromEntries(headers) } });
}

async function* counted(file: Blob, onBytes?: OnBytes) {
  let received = 0;
  for await (const chunk of file.stream() as AsyncIterable<Uint8Array>) {
    onBytes?.((received += chunk.length), file.size || null);
    yield chunk;
  }
}

function rootCause(error: unknown): string {
  if (error instanceof AggregateError) return rootCause(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  if ('statusCode' in error) return `it answered ${String(error.statusCode)}`;
  return error.cause instanceof Error ? rootCause(error.cause) : error.message;
}
