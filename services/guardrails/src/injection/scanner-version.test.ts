import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { SCANNER_FOLDERS, scannerVersion } from './scanner-version.js';

it('G6 gives a scanner another version when one of its files changes, and only then', () => {
  const folder = mkdtempSync(join(tmpdir(), 'scanner-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [first, second, third] = ['ignore\t0.2', 'ignore\t0.3', 'ignore\t0.2'].map((weights) => {
    writeFileSync(join(folder, 'weights.tsv'), weights);
    return scannerVersion([pathToFileURL(`${folder}/`)]);
  });
  expect(second).not.toBe(first);
  expect(third).toBe(first);
});

it('G6 takes the version from all that the scanner imports', () => {
  const imported = SCANNER_FOLDERS.flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /(?<!\.test)\.ts$/.test(name))
      .flatMap((name) => [...readFileSync(new URL(name, folder), 'utf8').matchAll(/ from '(.+)';$/gm)])
      .map(([, source]) => source),
  );
  const outside = imported.filter((source) => !/^(node:|\.\/|\.\.\/reading\/)/.test(source));
  expect(outside).toEqual(['unhomoglyph']);
});
