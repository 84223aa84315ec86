import { existsSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { run } from '../../cli/src/processes/run.js';
import { withoutNpmSettings } from '../../testing/stack.js';
import { installed } from './peers/install.js';

/** Another version of Vouch, to measure in the same run. */
export interface Earlier {
  name: string;
  bin: string;
}

const binIn = (checkout: string): string => resolve(checkout, 'cli/bin/vouch.js');

/** Takes a built checkout, or a commit of this repository, which is installed and built once. */
export async function obtainEarlier(commitOrFolder: string): Promise<Earlier> {
  if (existsSync(binIn(commitOrFolder))) {
    if (!existsSync(join(commitOrFolder, 'dist')))
      throw new Error(`${commitOrFolder} is not built. Run npm ci there.`);
    const head = await run('git', ['-C', commitOrFolder, 'rev-parse', '--short', 'HEAD']).catch(() => '');
    return { name: head.trim() || commitOrFolder, bin: binIn(commitOrFolder) };
  }

  const found = await run('git', [
    'rev-parse',
    '--verify',
    '--end-of-options',
    `${commitOrFolder}^{commit}`,
  ]).catch((cause: unknown) => {
    throw new Error(`"${commitOrFolder}" is neither a commit nor a checkout of Vouch.`, { cause });
  });
  const commit = found.trim();
  const name = commit.slice(0, 7);
  const checkout = await installed(`vouch-${name}`, async (folder) => {
    rmSync(folder, { recursive: true, force: true });
    await run('git', ['clone', '--quiet', '--no-checkout', '.', folder]);
    await run('git', ['checkout', '--quiet', commit], { cwd: folder });
    await run('npm', ['ci'], { cwd: folder, env: withoutNpmSettings(process.env) });
  });
  return { name, bin: binIn(checkout) };
}
