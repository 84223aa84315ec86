import { KINDS, type Baseline } from './baseline.js';
import { dropConflictChecks, load, type Stage } from './loading.js';
import type { Note } from './notes.js';
import { heading, report, reportTiming } from './report.js';
import { ask, timingOf, vouchSide, type Sample } from './sides.js';

/** Searches one scope without a pause, from the first write to another scope until the last is searchable. */
export async function measureDuringImport(stage: Stage, baseline: Baseline, notes: Note[]) {
  heading(`Search during an import of ${notes.length} quick notes`);
  const { scope, questions } = baseline;
  const runs = KINDS.map(({ kind, rerank }) => ({
    side: vouchSide(`During the import, ${kind}`, stage.owner, [scope], rerank),
    idle: baseline.timingOf(rerank),
    taken: [] as Sample[],
  }));
  const importing = { ended: false };
  const search = async () => {
    for (let asked = 0; !importing.ended; asked++) {
      const note = questions.timed[asked % questions.timed.length];
      for (const { side, taken } of runs) if (note) taken.push(await ask(side, note));
    }
  };
  await Promise.all([load(stage, 'imported', notes, true).finally(() => (importing.ended = true)), search()]);

  for (const { side, idle, taken } of runs) {
    const busy = timingOf(side.name, taken);
    reportTiming(idle);
    reportTiming(busy);
    report({ label: '  p95, times that when idle', value: busy.p95 / idle.p95, atMost: 3 });
  }
  await dropConflictChecks(stage);
}
