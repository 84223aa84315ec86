import { mkdirSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { dirname } from 'node:path';
import { parseArgs } from 'node:util';
import { readLocomo } from '../eval/histories.js';
import { measureRecall } from '../recall/measure.js';
import { prepareVouch } from '../../testing/index.js';
import { showProgress } from '../support/index.js';
import { measureBaseline } from './baseline.js';
import { chartOf } from './chart.js';
import { obtainEarlier, type Earlier } from './earlier.js';
import { measureDuringImport } from './importing.js';
import { addNotes, dropConflictChecks, load, type Stage } from './loading.js';
import { measureManyScopes } from './many-scopes.js';
import { makeNotes, type Note } from './notes.js';
import { heading, report, reportNotRun } from './report.js';
import { measureScale } from './scale.js';
import { measureSearches, type Contest } from './searches.js';
import type { Questions } from './sides.js';
import { measureWrites } from './writes.js';

const ROWS = ['writes', 'search', 'peers', 'scopes', 'import', 'scale', 'recall'];
const FULL_SIZE = 10_000;
const LEAST_SIZE = 100;
const MOST_SIZE = 100_000;
/** Half of them only warm up. */
const MOST_QUESTIONS = 1000;
const NOTES_OF_A_SUBJECT = 2;
const SCOPE = 'notes';
const CHART = 'docs/images/search-speed.svg';
const USAGE = `Usage: npm run bench -- [row...] [--skip row] [--size memories] [--beside commit or checkout]
Rows: ${ROWS.join(', ')}. Size: ${LEAST_SIZE} to ${MOST_SIZE}, by default ${FULL_SIZE}.`;

interface Options {
  rows: Set<string>;
  size: number;
  earlier: Earlier | undefined;
}

async function readOptions(): Promise<Options> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      size: { type: 'string', default: String(FULL_SIZE) },
      beside: { type: 'string' },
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
  const rows = new Set(asked.filter((row) => !values.skip.includes(row)));
  if (values.beside === undefined) return { rows, size, earlier: undefined };
  if (!rows.has('search') && !rows.has('peers'))
    throw new Error('--beside needs the row "search" or "peers".');
  return { rows, size, earlier: await obtainEarlier(values.beside) };
}

async function onNewVouch(work: (stage: Stage) => Promise<void>, earlier?: Earlier): Promise<void> {
  const vouch = await prepareVouch();
  if (earlier) vouch.process.bin = earlier.bin;
  try {
    await vouch.start();
    await work({ vouch, owner: await vouch.newWorkspace(), onProgress: showProgress });
  } finally {
    await vouch.dispose();
  }
}

async function searchRows(
  stage: Stage,
  { rows, size, earlier }: Options,
  notes: Note[],
  questions: Questions,
) {
  const subjects = Array.from({ length: Math.ceil(size / 10) }, (_, index) => `customer-${index}`);
  const theirNotes = makeNotes(NOTES_OF_A_SUBJECT * subjects.length, 4).map((note, index) => ({
    ...note,
    subject: subjects[index % subjects.length],
  }));
  await addNotes(stage, SCOPE, theirNotes, true).then(() => dropConflictChecks(stage));

  const measure = async (beside?: Contest['earlier']) => {
    const withPeers = rows.has('peers');
    const timings = await measureSearches(stage, {
      scope: SCOPE,
      subjects,
      questions,
      withPeers,
      earlier: beside,
    });
    if (!withPeers || size !== FULL_SIZE) return;
    mkdirSync(dirname(CHART), { recursive: true });
    writeFileSync(CHART, chartOf(timings, size));
    console.log(`  The chart is in ${CHART}.`);
  };
  if (!earlier) return measure();
  await onNewVouch(async (other) => {
    await load(other, SCOPE, [...notes, ...theirNotes], true).then(() => dropConflictChecks(other));
    await measure({ name: earlier.name, owner: other.owner });
  }, earlier);
}

async function speedRows(stage: Stage, options: Options): Promise<void> {
  const { rows, size } = options;
  const notes = makeNotes(size, 1);
  // A prime stride spreads the questions over the whole scope and over every form of note.
  const asked = Array.from({ length: Math.min(size / 5, MOST_QUESTIONS) }).flatMap(
    (_, index) => notes[(index * 7919) % size] ?? [],
  );
  const warmUp = asked.splice(0, asked.length / 2);
  const questions = { warmUp, timed: asked };

  if (rows.has('writes')) await measureWrites(stage, SCOPE, notes);
  else await load(stage, SCOPE, notes, true).then(() => dropConflictChecks(stage));
  if (rows.has('search') || rows.has('peers')) await searchRows(stage, options, notes, questions);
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

let options: Options;
try {
  options = await readOptions();
} catch (error) {
  console.error(`${error instanceof Error ? error.message : String(error)}\n${USAGE}`);
  process.exit(2);
}
const { rows, size } = options;
console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
if (size !== FULL_SIZE) console.log(`The targets are set for --size ${FULL_SIZE}.`);
if ([...rows].some((row) => !['scopes', 'recall'].includes(row)))
  await onNewVouch((stage) => speedRows(stage, options));
if (rows.has('scopes')) await onNewVouch(measureManyScopes);
if (rows.has('recall')) await recallRows();
