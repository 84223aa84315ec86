import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

// Searched for, because the source and the build lie at different depths.
const rootAbove = (folder: string): string =>
  existsSync(join(folder, 'package.json')) ? folder : rootAbove(dirname(folder));

export const packageRoot = rootAbove(dirname(fileURLToPath(import.meta.url)));

export const vouchBin = join(packageRoot, 'cli', 'bin', 'vouch.js');

export const { version, optionalDependencies } = JSON.parse(
  readFileSync(join(packageRoot, 'package.json'), 'utf8'),
) as { version: string; optionalDependencies: Record<string, string> };
