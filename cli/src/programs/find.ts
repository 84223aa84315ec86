import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { run } from '../processes/run.js';
import type { Program, Wanted } from './program.js';

const SYSTEM_FOLDERS = [
  '/usr/lib/postgresql/*/bin',
  '/usr/pgsql-*/bin',
  '/usr/libexec/postgresql*',
  '/usr/local/pgsql/bin',
  '/usr/local/bin',
  '/usr/sbin',
  '/opt/homebrew/bin',
  '/opt/homebrew/opt/postgresql*/bin',
  '/usr/local/opt/postgresql*/bin',
  '/home/linuxbrew/.linuxbrew/bin',
  '/home/linuxbrew/.linuxbrew/opt/postgresql*/bin',
  '/Applications/Postgres.app/Contents/Versions/*/bin',
];

/** Expands one `*` that ends a folder's name, highest version first. */
function expand(pattern: string): string[] {
  const [, parent, prefix = '', rest = ''] = /^(.*)\/([^/]*)\*(\/.*)?$/.exec(pattern) ?? [];
  if (parent === undefined) return [pattern];
  if (!existsSync(parent)) return [];
  return readdirSync(parent)
    .filter((name) => name.startsWith(prefix))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((name) => join(parent, name, rest));
}

export const pathFolders = (): string[] => (process.env.PATH ?? '').split(delimiter).filter(Boolean);

async function firstIn(folders: string[], wanted: Wanted, env: NodeJS.ProcessEnv) {
  for (const folder of folders) {
    if (!existsSync(join(folder, wanted.name))) continue;
    const path = realpathSync(join(folder, wanted.name));
    const output = await run(path, ['--version'], { ...wanted.account, cwd: '/', env }).catch(() => '');
    const [, major, minor = 0] = /(\d+)(?:\.(\d+))?/.exec(output) ?? [];
    const program: Program = { path, version: [Number(major), Number(minor)], env };
    if (major && wanted.accepts(program.version)) return program;
  }
  return undefined;
}

/** Looks in a folder that a package manager filled. */
export function findUnder(prefix: string, wanted: Wanted): Promise<Program | undefined> {
  const under = (patterns: string[]) => patterns.flatMap((pattern) => expand(join(prefix, pattern)));
  const libraries = under(['usr/lib/*', 'lib/*']).filter((folder) => folder.includes('-linux-'));
  return firstIn(under(['bin', 'usr/bin', 'usr/sbin', 'usr/lib/postgresql/*/bin']), wanted, {
    PATH: process.env.PATH,
    ...(libraries.length > 0 && { LD_LIBRARY_PATH: libraries.join(delimiter) }),
  });
}

/** Looks on the PATH, in the usual folders, and among the copies that Vouch installed. */
export async function findProgram(wanted: Wanted): Promise<Program | undefined> {
  const { PATH, LD_LIBRARY_PATH } = process.env;
  const folders = [...pathFolders(), ...SYSTEM_FOLDERS.flatMap(expand)];
  let found = await firstIn(folders, wanted, { PATH, LD_LIBRARY_PATH });
  for (const prefix of expand(join(wanted.cache, 'from-*'))) found ??= await findUnder(prefix, wanted);
  return found;
}
