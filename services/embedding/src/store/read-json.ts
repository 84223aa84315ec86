import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

/** Undefined when the file is missing or is not JSON. */
export const readJson = (folder: string, file: string): Promise<unknown> =>
  readFile(join(folder, file), 'utf8')
    .then((text): unknown => JSON.parse(text))
    .catch(() => undefined);
