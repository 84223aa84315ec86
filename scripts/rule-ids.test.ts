import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { root } from './install.js';

/** Ids open a title, or the row of a table that gives one. */
const OPENING_IDS = /(?<=['"`])(?:[ACGMPRTUX]\d{1,2}\b ?)+/g;

it('lists in e2e/README.md every rule that a test title cites', () => {
  const listed = readFileSync(join(root, 'e2e/README.md'), 'utf8').match(/(?<=^- \*\*)\w+(?=\*\* \S)/gm);
  const cited = ['e2e', 'libs', 'services', 'cli']
    .flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true }).map((name) => join(root, folder, name)),
    )
    .filter((path) => path.endsWith('.test.ts'))
    .flatMap((path) => readFileSync(path, 'utf8').match(OPENING_IDS) ?? [])
    .flatMap((ids) => ids.trim().split(' '));
  expect(cited).toContain('A1');
  expect([...new Set(cited)].filter((id) => !listed.includes(id))).toEqual([]);
});
