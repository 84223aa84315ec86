import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { userCache } from '../../../cli/src/programs/obtain.js';
import { postgresAccount } from '../../../cli/src/servers/postgres-program.js';
import { clearProgress } from '../../support/index.js';

/** Under root, Postgres runs as another account, which cannot enter root's home. */
const CACHE = join(postgresAccount() ? '/var/cache/vouch' : dirname(userCache()), 'peers');

/** Gives the folder of a peer, outside the repository, installing it there unless that has been done. */
export async function installed(
  name: string,
  install: (folder: string) => Promise<unknown>,
): Promise<string> {
  const folder = join(CACHE, name);
  const marker = join(folder, '.installed');
  if (!existsSync(marker)) {
    clearProgress();
    console.error(`Installing ${name} into ${folder}, once...`);
    mkdirSync(CACHE, { recursive: true });
    await install(folder);
    writeFileSync(marker, '');
  }
  return folder;
}
