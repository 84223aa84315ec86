import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';

const root = join(import.meta.dirname, '..');
const READS_A_VIEW = /\.published_[a-z]|MEMORY_VIEW|create (or replace )?view/;
const SELECTS_ALL = /(select|distinct|,)\s+(\w+\.)?\*\s*(,|from\b|`)/i;
// A released migration is never edited, and Postgres fixed this view's columns when it ran.
const RELEASED = 'services/governance/src/migrations/initial.ts';

// By file, because a statement is often put together from parts.
const selectsAllFromView = (source) => READS_A_VIEW.test(source) && SELECTS_ALL.test(source);

it('recognises * over a view, and lets a count pass', () => {
  expect(selectsAllFromView('select * from ingest.published_sources')).toBe(true);
  expect(selectsAllFromView('select seq, memory.*\n from ${MEMORY_VIEW} memory')).toBe(true);
  expect(selectsAllFromView('select count(*) from ingest.published_sources')).toBe(false);
});

it('finds no source that selects * from a published view, or defines one with it', () => {
  const sources = ['cli', 'libs', 'services']
    .flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true }).map((path) => join(folder, path)),
    )
    .filter((path) => /(?<!\.test)\.ts$/.test(path) && !path.includes('node_modules'));
  expect(sources.filter((path) => selectsAllFromView(readFileSync(join(root, path), 'utf8')))).toEqual([
    RELEASED,
  ]);
});
