import { mkdirSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { dirname } from 'node:path';
import { parseArgs } from 'node:util';
import { readLocomo } from '../eval/histories.js';
import { measureRecall } from '../recall/measure.js';
import { startVouch } from '../../testing/index.js';
import { showProgress } from '../support/index.js';
import { measureBaseline } from './baseline.js';
import { chartOf } from './chart.js';
import { measureDuringImport } from './importing.js';
import { dropConflictChecks, load, type Stage } from './loading.js';
import { makeNotes } from './notes.js';
import { heading, report, reportNotRun } from './report.js';
import { measureScale } from './scale.js';
import { measureSearches } from './searches.js';
import { measureWrites } from './writes.js';

const ROWS = ['writes', 'search', 'peers', 'import', 'scale', 'recall'];
const FULL_SIZE = 10_000;
const LEAST_SIZE = 100;
const MOST_SIZE = 100_000;
/** Half of them only warm up. */
const MOST_QUESTIONS = 1000;
const SCOPE = 'notes';
const CHART = 'docs/images/search-speed.svg';
const USAGE = `Usage: npm run bench -- [row...] [--skip row] [--size memories]
Rows: ${ROWS.join(', ')}. Size: ${LEAST_SIZE} to ${MOST_SIZE}, by default ${FULL_SIZE}.`;

function readOptions(): { rows: Set<string>; size: number } {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      size: { type: 'string', default: String(FULL_SIZE) },
      skip: { type: 'string', multiple: true, default: [] },
    },
  });
  const unknown = [...positionals, ...values.skip].find((row) => !ROWS.includes(row));
  if (unknown !== undefined) throw new Error(`There is no row "${unknown}".`);
  const size = Number(values.size);
  if (!Number.isInteger(size) || size < LEAST_SIZE || size > MOST_SIZE) {
    throw new Error(`"${values.size}" is not a size.`);
  }
  const asked = positionals.length > 0 ? positionals : ROWS;
  return { rows: new Set(asked.filter((row) => !values.skip.includes(row))), size };
}

async function onNewVouch(work: (stage: Stage) => Promise<void>): Promise<void> {
  const vouch = await startVouch();
  try {
    await work({ vouch, owner: await vouch.newWorkspace(), onProgress: showProgress });
  } finally {
    await vouch.dispose();
  }
}

async function speedRows(stage: Stage, rows: Set<string>, size: number): Promise<void> {
  const notes = makeNotes(size, 1);
  // A prime stride spreads the questions over the whole scope and over every form of note.
  const asked = Array.from({ length: Math.min(size / 5, MOST_QUESTIONS) }).flatMap(
    (_, index) => notes[(index * 7919) % size] ?? [],
  );
  const warmUp = asked.splice(0, asked.length / 2);
  const questions = { warmUp, timed: asked };

  if (rows.has('writes')) await measureWrites(stage, SCOPE, notes);
  else await load(stage, SCOPE, notes, true).then(() => dropConflictChecks(stage));
  if (rows.has('search') || rows.has('peers')) {
    const timings = await measureSearches(stage, SCOPE, questions, rows.has('peers'));
    if (rows.has('peers') && size === FULL_SIZE) {
      mkdirSync(dirname(CHART), { recursive: true });
      writeFileSync(CHART, chartOf(timings, size));
      console.log(`  The chart is in ${CHART}.`);
    }
  }
  if (!rows.has('import') && !rows.has('scale')) return;
  const baseline = await measureBaseline(stage, SCOPE, questions);
  if (rows.has('import')) await measureDuringImport(stage, baseline, makeNotes(Math.ceil(size / 5), 3));
  if (rows.has('scale')) await measureScale(stage, baseline, size);
}

async function recallRows(): Promise<void> {
  heading('Raw-turn recall on LoCoMo');
  try {
    readLocomo();
  } catch (error) {
    return reportNotRun('Recall', error);
  }
  await onNewVouch(async ({ owner, onProgress }) => {
    for (const { name, target, outcomes } of await measureRecall(owner, onProgress)) {
      const all = [...outcomes.values()].flat();
      const value = all.reduce((sum, outcome) => sum + outcome) / all.length;
      report({ label: `${name} (${all.length} queries)`, value, atLeast: target });
    }
  });
}

let options;
try {
  options = readOptions();
} catch (error) {
  console.error(`${error instanceof Error ? error.message : String(error)}\n${USAGE}`);
  process.exit(2);
}
const { rows, size } = options;
console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
if (size !== FULL_SIZE) console.log(`The targets are set for --size ${FULL_SIZE}.`);
if ([...rows].some((row) => row !== 'recall')) await onNewVouch((stage) => speedRows(stage, rows, size));
if (rows.has('recall')) await recallRows();
