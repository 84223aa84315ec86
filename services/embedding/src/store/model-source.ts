import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync, readdirSync, statSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { isAbsolute, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';

export type OnBytes = (received: number, total: number | null) => void;

/** Where a model's files come from. */
export interface ModelSource {
  /** Names the model's folder in the cache. */
  cacheKey: string;
  /** Returns false when the model has no such file. */
  copy(file: string, destination: string, onBytes?: OnBytes): Promise<boolean>;
}

const HUB_NAME = /^\w[\w.-]*(\/\w[\w.-]*)?$/;
const STALL_MS = 60_000;

export const isFolder = (name: string): boolean =>
  isAbsolute(name) || !HUB_NAME.test(name) || existsSync(join(name, 'config.json'));

export function folderSource(name: string): ModelSource {
  const folder = resolve(name);
  if (!existsSync(join(folder, 'config.json')))
    throw new Error('There is no such folder with a config.json.');
  const stamps = ['.', 'onnx']
    .map((inner) => join(folder, inner))
    .filter((path) => existsSync(path))
    .flatMap((path) => readdirSync(path).map((file) => join(path, file)))
    .map((path) => [path, statSync(path).size, statSync(path).mtimeMs]);
  return {
    cacheKey: `folder-${createHash('sha256').update(JSON.stringify(stamps)).digest('hex').slice(0, 16)}`,
    async copy(file, destination) {
      if (!existsSync(join(folder, file))) return false;
      await copyFile(join(folder, file), destination);
      return true;
    },
  };
}

export function hubSource(name: string, env: NodeJS.ProcessEnv, signal?: AbortSignal): ModelSource {
  const endpoint = (env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  return {
    cacheKey: name.replace('/', '--'),
    async copy(file, destination, onBytes) {
      const url = new URL(`${endpoint}/${name}/resolve/main/${file}`);
      const { EnvHttpProxyAgent, fetch } = await import('undici');
      const dispatcher = new EnvHttpProxyAgent(connectionOptions(env));
      try {
        const response = await fetch(url, { dispatcher, signal });
        if (response.status === 404) return false;
        if (!response.ok || !response.body) throw new Error(`it answered ${response.status}`);
        const total = Number(response.headers.get('content-length')) || null;
        await pipeline(counted(response.body, total, onBytes), createWriteStream(destination));
        return true;
      } catch (error) {
        throw new Error(`Could not fetch ${file} from ${url.host}: ${rootCause(error)}.`, { cause: error });
      } finally {
        await dispatcher.destroy();
      }
    },
  };
}

const connectionOptions = (env: NodeJS.ProcessEnv) => ({
  httpProxy: env.http_proxy ?? env.HTTP_PROXY ?? '',
  httpsProxy: env.https_proxy ?? env.HTTPS_PROXY ?? '',
  noProxy: env.no_proxy ?? env.NO_PROXY ?? '',
  headersTimeout: STALL_MS,
  bodyTimeout: STALL_MS,
});

async function* counted(chunks: AsyncIterable<Uint8Array>, total: number | null, onBytes?: OnBytes) {
  let received = 0;
  for await (const chunk of chunks) {
    received += chunk.length;
    onBytes?.(received, total);
    yield chunk;
  }
}

function rootCause(error: unknown): string {
  if (error instanceof AggregateError) return rootCause(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  return error.cause instanceof Error ? rootCause(error.cause) : error.message;
}

export async function digestOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex');
}
