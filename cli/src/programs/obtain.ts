import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { run } from '../processes/run.js';
import { messageOf, notice } from '../terminal.js';
import { unpackFromApt } from './apt.js';
import { findProgram, pathFolders } from './find.js';
import type { Program, Wanted } from './program.js';

export const userCache = (): string =>
  join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'vouch', 'programs');

const isOnPath = (tool: string) => pathFolders().some((folder) => existsSync(join(folder, tool)));

function installersOf(wanted: Wanted): [tool: string, install: () => Promise<unknown>][] {
  const { brew, conda } = wanted.packages;
  const installers: ReturnType<typeof installersOf> = [['apt-get', () => unpackFromApt(wanted)]];
  if (conda) {
    const prefix = join(wanted.cache, `from-conda-${conda.replace(/\W+/g, '-')}`);
    const args = ['create', '-qy', '-p', prefix, '--override-channels', '-c', 'conda-forge', conda];
    installers.push(['micromamba', () => run('micromamba', args)]);
  }
  installers.push(['brew', () => run('brew', ['install', brew])]);
  return installers.filter(([tool]) => isOnPath(tool));
}

function commandToRun({ name, packages }: Wanted): string {
  const isNats = name === 'nats-server';
  if (isOnPath('apt-get')) return `sudo apt-get install ${packages.apt}`;
  if (isOnPath('dnf')) return `sudo dnf install ${isNats ? name : 'postgresql-server'}`;
  if (isOnPath('apk')) return `sudo apk add ${isNats ? name : 'postgresql'}`;
  return `brew install ${packages.brew}`;
}

/** Finds the program on this machine, or installs it. */
export async function obtain(wanted: Wanted): Promise<Program> {
  const present = await findProgram(wanted);
  if (present) return present;

  let failure = '';
  for (const [tool, install] of installersOf(wanted)) {
    notice(`${wanted.title} was not found. Fetching it with ${tool}...`);
    try {
      mkdirSync(wanted.cache, { recursive: true });
      await install();
    } catch (error) {
      failure = ` and ${tool} could not fetch it (${messageOf(error)})`;
    }
    const installed = await findProgram(wanted);
    if (installed) return installed;
  }
  throw new Error(`${wanted.title} was not found${failure}. Run: ${commandToRun(wanted)}`);
}
