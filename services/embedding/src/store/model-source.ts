import { createHash } from 'node:crypto';
import { createReadStream, existsSync, readdirSync, statSync } from 'node:fs';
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

export async function digestOf(path: string | URL): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash);
  return hash.digest('hex').slice(0, 12);
}
