import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import type { CallOutput, checkLlm } from '#contracts';
import { startVouch } from '../../testing/index.js';
import { clearProgress, showProgress } from '../support/index.js';
import { confidentialRow, ordinaryTurnsRow, personalDataRow, plantedRow } from './guardrails.js';
import { chatsRow, locomoRow, preferencesRow, writtenPreferencesRow } from './main-job.js';
import { meetingsRow } from './meetings.js';
import { notesRow } from './notes.js';
import { pairsRow, workplacePairsRow } from './pairs.js';
import type { EvalRow, Figure } from './row.js';
import { sourcesRow } from './sources.js';
import { speedRow } from './speed.js';
import { storesRow } from './stores.js';
import { updatesRow } from './updates.js';

const OUTCOMES = 'test-results/eval';

const ROWS: EvalRow[] = [
  locomoRow,
  chatsRow,
  preferencesRow,
  writtenPreferencesRow,
  storesRow,
  sourcesRow,
  updatesRow,
  meetingsRow,
  pairsRow,
  workplacePairsRow,
  notesRow,
  speedRow,
  personalDataRow,
  plantedRow,
  confidentialRow,
  ordinaryTurnsRow,
];

function report({ label, value, atLeast, atMost }: Figure): void {
  const isMet = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
  const target = atLeast === undefined ? atMost !== undefined && `${atMost} or less` : `${atLeast} or more`;
  const verdict = target ? `${target}: ${isMet ? 'met' : 'MISSED'}` : '';
  console.log(`  ${label.padEnd(58)} ${value.toFixed(value > 10 ? 0 : 3).padStart(6)}  ${verdict}`.trimEnd());
  if (!isMet) process.exitCode = 1;
}

const { positionals: asked, values: flags } = parseArgs({
  allowPositionals: true,
  options: { tuning: { type: 'boolean' }, model: { type: 'string' }, llm: { type: 'string' } },
});
const unknown = asked.find((name) => !ROWS.some((row) => row.name === name));
if (unknown) {
  console.error(`There is no row "${unknown}". Choose from: ${ROWS.map(({ name }) => name).join(', ')}.`);
  process.exit(2);
}

/** The caller's endpoint is passed on only with `--llm`, so that no run spends their tokens unasked. */
const llmSettings = flags.llm && {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => /^(VOUCH_LLM|OPENAI)_/.test(name))),
  VOUCH_LLM_MODEL: flags.llm,
  VOUCH_LLM_DAILY_TOKENS: '0',
};

mkdirSync(OUTCOMES, { recursive: true });
const vouch = await startVouch({ VOUCH_EMBEDDING_MODEL: flags.model, ...llmSettings });
try {
  if (flags.llm) {
    const { ok, detail } = await (
      await vouch.newWorkspace()
    ).ok.post<CallOutput<typeof checkLlm>>('/llm/check');
    if (!ok) throw new Error(detail);
    console.log(detail);
  }
  for (const row of ROWS.filter(({ name }) => asked.length === 0 || asked.includes(name))) {
    const outcomes = `${OUTCOMES}/${row.name}.jsonl`;
    writeFileSync(outcomes, '');
    try {
      const figures = await row.run({
        api: await vouch.newWorkspace(),
        newWorkspace: () => vouch.newWorkspace(),
        split: flags.tuning ? 'tuning' : 'held-out',
        keep: (outcome) => appendFileSync(outcomes, `${JSON.stringify(outcome)}\n`),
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
  console.log(`The answers behind these figures are in ${OUTCOMES}.`);
} finally {
  await vouch.dispose();
}
