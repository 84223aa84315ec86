import { dropConflictChecks, load, type Stage } from './loading.js';
import type { Note } from './notes.js';
import { heading, report, reportTiming } from './report.js';
import { ask, race, timingOf, vouchSide, type Questions, type Sample } from './sides.js';

/** Searches one scope without a pause, from the first write to another scope until the last is searchable. */
export async function measureDuringImport(stage: Stage, scope: string, questions: Questions, notes: Note[]) {
  heading(`Search during an import of ${notes.length} quick notes`);
  const sides = [
    vouchSide('No rerank', stage.owner, [scope], false),
    vouchSide('With rerank', stage.owner, [scope], true),
  ];
  const idle = await race(sides, questions, stage.onProgress);

  const samples = new Map(sides.map((side) => [side, [] as Sample[]]));
  const importing = { ended: false };
  const search = async () => {
    for (let asked = 0; !importing.ended; asked++) {
      const note = questions.timed[asked % questions.timed.length];
      for (const [side, taken] of samples) if (note) taken.push(await ask(side, note));
    }
  };
  await Promise.all([load(stage, 'imported', notes, true).finally(() => (importing.ended = true)), search()]);

  for (const [side, taken] of samples) {
    const busy = timingOf(`${side.name}, during the import`, taken);
    reportTiming({ ...idle(side), name: `${side.name}, idle` });
    reportTiming(busy);
    report({ label: '  p95, times that when idle', value: busy.p95 / idle(side).p95, atMost: 3 });
  }
  await dropConflictChecks(stage);
}
