import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';

export interface Repository {
  /** The top of this working tree. */
  root: string;
  /** The top of the first working tree, which the others share their connection with. */
  main: string;
  /** Undefined in a folder that git does not manage. */
  gitFolder?: string;
}

/** What git printed, or undefined if it said no or is not installed. */
function git(cwd: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync('git', args, { cwd, encoding: 'utf8', timeout: 5000 });
  return status === 0 ? stdout.replace(/\r?\n$/, '') : undefined;
}

export function repositoryAt(path: string): Repository {
  // Claude Code removes a conversation's own worktree, inside the repository, as the conversation ends.
  if (!existsSync(path)) return repositoryAt(dirname(resolve(path)));
  const folder = realpathSync(path);
  const [top, common] = git(folder, 'rev-parse', '--show-toplevel', '--git-common-dir')?.split('\n') ?? [];
  if (!top || !common) return { root: folder, main: folder };
  const [root, gitFolder] = [resolve(top), resolve(folder, common)];
  return { root, main: basename(gitFolder) === '.git' ? dirname(gitFolder) : root, gitFolder };
}

/** That of its origin where it has one, since teammates name their clones as they like. */
export function nameOf({ main }: Repository): string {
  const origin = git(main, 'config', '--get', 'remote.origin.url')?.replace(/(\/?\.git)?\/*$/, '');
  return origin?.split(/[/:\\]/).at(-1) || basename(main);
}

export const isTracked = (folder: string, file: string): boolean =>
  git(folder, 'ls-files', '--error-unmatch', '--', file) !== undefined;

export const isIgnored = (folder: string, file: string): boolean =>
  git(folder, 'check-ignore', '--quiet', '--', file) !== undefined;
