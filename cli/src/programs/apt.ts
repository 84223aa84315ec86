import { chmodSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../processes/run.js';
import { findUnder } from './find.js';
import type { Wanted } from './program.js';

const TIMEOUT_MS = 600_000;

function aptFolder(work: string, name: string): string {
  mkdirSync(join(work, name, 'partial'), { recursive: true });
  return join(work, name);
}

/** Downloads the package and the dependencies that the machine lacks, and writes to `work` only. */
async function download(name: string, work: string): Promise<string[]> {
  const archives = aptFolder(work, 'archives');
  const options = ['Debug::NoLocking=1', `Dir::Cache=${work}`, `Dir::Cache::Archives=${archives}`];
  const apt = (...args: string[]) =>
    run('apt-get', [...options.flatMap((option) => ['-o', option]), '-qq', ...args], { timeout: TIMEOUT_MS });
  const fetchPackages = () =>
    apt('install', '--download-only', '--reinstall', '--no-install-recommends', name);

  await fetchPackages().catch(async () => {
    // The machine's package lists are empty or stale.
    options.push(`Dir::State::Lists=${aptFolder(work, 'lists')}`);
    // One broken source fails the update, though the others may be enough.
    await apt('update').catch(() => undefined);
    await fetchPackages();
  });
  return readdirSync(archives)
    .filter((file) => file.endsWith('.deb'))
    .map((file) => join(archives, file));
}

/** Unpacks the distribution's build into the cache. That needs no root and starts no system service. */
export async function unpackFromApt(wanted: Wanted): Promise<void> {
  const work = mkdtempSync(join(wanted.cache, 'download-'));
  try {
    chmodSync(work, 0o755);
    const unpacked = join(work, 'unpacked');
    for (const archive of await download(wanted.packages.apt, work)) {
      await run('dpkg', ['-x', archive, unpacked]);
    }
    const program = await findUnder(unpacked, wanted);
    if (!program) throw new Error(`its package ${wanted.packages.apt} is not ${wanted.title}`);
    const target = join(wanted.cache, `from-apt-${wanted.name}-${program.version.join('.')}`);
    if (existsSync(target) && !(await findUnder(target, wanted))) rmSync(target, { recursive: true });
    // Another start may have got there first.
    if (!existsSync(target)) renameSync(unpacked, target);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}
