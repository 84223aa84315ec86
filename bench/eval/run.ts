import { startVouch } from '../../testing/index.js';
import { clearProgress, showProgress } from '../support/index.js';
import { ordinaryTurnsRow, personalDataRow, plantedRow } from './guardrails.js';
import { meetingsRow } from './meetings.js';
import { notesRow } from './notes.js';
import { pairsRow, workplacePairsRow } from './pairs.js';
import type { EvalRow, Figure } from './row.js';
import { speedRow } from './speed.js';

const ROWS: EvalRow[] = [
  meetingsRow,
  pairsRow,
  workplacePairsRow,
  notesRow,
  speedRow,
  personalDataRow,
  plantedRow,
  ordinaryTurnsRow,
];

function report({ label, value, atLeast, atMost }: Figure): void {
  const isMet = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
  const target = atLeast === undefined ? atMost !== undefined && `${atMost} or less` : `${atLeast} or more`;
  const verdict = target ? `${target}: ${isMet ? 'met' : 'MISSED'}` : '';
  console.log(`  ${label.padEnd(58)} ${value.toFixed(value > 10 ? 0 : 3).padStart(6)}  ${verdict}`.trimEnd());
  if (!isMet) process.exitCode = 1;
}

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !ROWS.some((row) => row.name === name));
if (unknown) {
  console.error(`There is no row "${unknown}". Choose from: ${ROWS.map(({ name }) => name).join(', ')}.`);
  process.exit(2);
}

const vouch = await startVouch();
try {
  for (const row of ROWS.filter(({ name }) => asked.length === 0 || asked.includes(name))) {
    try {
      const figures = await row.run({
        api: await vouch.newWorkspace(),
        progress: (done, total) => showProgress(row.name, done, total),
      });
      clearProgress();
      console.log(row.name);
      figures.forEach(report);
    } catch (error) {
      console.error(
        `\n${row.name} did not finish: ${error instanceof Error ? error.message : String(error)}`,
      );
      process.exitCode = 1;
    }
  }
} finally {
  await vouch.dispose();
}
