import { isUtf8 } from 'node:buffer';
import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { JSONPath } from 'jsonc-parser';
import { misuse } from '../client/failure.js';
import type { SettingsFile } from './assistants.js';
import { isIgnored, type Repository } from './repository.js';
import { SettingsText } from './settings-text.js';

export interface FileChange {
  path: string;
  /** What is added and removed. Nothing else of the file is shown, as it may hold other secrets. */
  lines: string[];
  /** Undefined to delete the file. */
  text: string | undefined;
  created: string[];
}

function read(path: string): string {
  if (!existsSync(path)) return '';
  const bytes = readFileSync(path);
  if (!isUtf8(bytes) || bytes.includes(0))
    throw misuse(`${path} is not UTF-8. Save it so, and run this again.`);
  return bytes.toString();
}

const open = (path: string) => {
  const text = read(path);
  return new SettingsText(path, text.trim() ? text : '{}\n');
};

/** The container and those around it, innermost first. */
const outwardsFrom = (path: JSONPath): JSONPath[] =>
  path.map((_, index) => path.slice(0, path.length - index));
const idOf = (file: string, path: JSONPath): string => JSON.stringify([file, ...path]);

function withEntries({ path, entries }: SettingsFile): FileChange {
  const settings = open(path);
  const missing = entries
    .flatMap(({ container }) => outwardsFrom(container))
    .filter((container) => settings.get(container) === undefined);
  const created = [
    ...[dirname(path), path].filter((one) => !existsSync(one)),
    ...missing.map((one) => idOf(path, one)),
  ];
  const lines = entries.flatMap((entry) => entry.add(settings));
  return { path, lines, text: settings.text, created };
}

function withoutEntries({ path, entries }: SettingsFile, created: string[]): FileChange {
  const settings = open(path);
  const lines = entries.flatMap((entry) => entry.remove(settings));
  for (const container of entries.flatMap((entry) => outwardsFrom(entry.container)))
    if (created.includes(idOf(path, container)) && settings.isEmpty(container)) settings.remove(container);
  const isGone = created.includes(path) && settings.text.trim() === '{}';
  return { path, lines, text: isGone ? undefined : settings.text, created: [] };
}

/** This clone's own list of ignored files, which is never committed. */
const excludesOf = (gitFolder: string): string => join(gitFolder, 'info', 'exclude');
const exclusionOf = (name: string): string => `# Added by vouch connect\n/${name}\n`;

function withExclusion({ inTree }: SettingsFile, { gitFolder }: Repository): FileChange[] {
  if (!gitFolder || !inTree || inTree.isTracked || isIgnored(inTree.root, inTree.name)) return [];
  const path = excludesOf(gitFolder);
  const before = read(path);
  if (before.includes(exclusionOf(inTree.name))) return [];
  const text = before.replace(/[^\n]$/, '$&\n') + exclusionOf(inTree.name);
  return [{ path, lines: [`+ /${inTree.name}`], text, created: [] }];
}

function withoutExclusion({ inTree }: SettingsFile, { gitFolder }: Repository): FileChange[] {
  if (!gitFolder || !inTree) return [];
  const path = excludesOf(gitFolder);
  const before = read(path);
  const text = before.replace(exclusionOf(inTree.name), '');
  return text === before ? [] : [{ path, lines: [`- /${inTree.name}`], text, created: [] }];
}

/** Throws for a file that cannot be written, so that this is known before anything is done. */
function real(changes: FileChange[]): FileChange[] {
  const byPath = new Map(
    changes.filter(({ lines }) => lines.length > 0).map((change) => [change.path, change]),
  );
  for (const path of byPath.keys())
    accessSync([path, dirname(path)].find((one) => existsSync(one)) ?? '.', constants.W_OK);
  return [...byPath.values()];
}

export const additionsTo = (files: SettingsFile[], repository: Repository): FileChange[] =>
  real(files.flatMap((file) => [withEntries(file), ...withExclusion(file, repository)]));

export const removalsFrom = (
  files: SettingsFile[],
  repository: Repository,
  created: string[],
): FileChange[] =>
  real(files.flatMap((file) => [withoutEntries(file, created), ...withoutExclusion(file, repository)]));

/** Replaces the file in one step, since the assistant may be reading it. A link and the permissions stay. */
export function applyChange({ path, text }: FileChange, created: string[]): void {
  const folder = dirname(path);
  if (text === undefined) {
    rmSync(path);
    if (created.includes(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
    return;
  }
  mkdirSync(folder, { recursive: true });
  const target = existsSync(path) ? realpathSync(path) : path;
  const draft = `${target}.vouch-${process.pid}`;
  writeFileSync(draft, text, { mode: 0o600 });
  chmodSync(draft, statSync(target, { throwIfNoEntry: false })?.mode ?? 0o600);
  renameSync(draft, target);
}
