import { Inference } from '../../services/embedding/src/inference/inference.js';
import { ModelStore, READING_MODEL } from '../../services/embedding/src/runners/index.js';
import { timed } from '../support/index.js';
import { dropConflictChecks, load, type Stage } from './loading.js';
import { makeNotes, type Note } from './notes.js';
import { heading, report } from './report.js';

const BARE_NOTES = 2000;
const WARM_UP_NOTES = 400;

/** The model on every core that Vouch would give it, loaded and warm, with nothing read or stored. */
async function bareRate(notes: Note[]): Promise<number> {
  const model = await new ModelStore().get(READING_MODEL);
  const inference = new Inference();
  const embed = (some: Note[]) =>
    inference.embed(
      model,
      some.map(({ content }) => content),
      'passage',
      'background',
    );
  try {
    await embed(makeNotes(WARM_UP_NOTES, 0));
    const sample = notes.slice(0, BARE_NOTES);
    return (1000 * sample.length) / (await timed(() => embed(sample)))[0];
  } finally {
    inference.close();
  }
}

/** The quick notes stay in `scope` for the rows that follow. */
export async function measureWrites(stage: Stage, scope: string, notes: Note[]): Promise<void> {
  heading('Batch writes until searchable');
  const bare = await bareRate(notes);
  report({ label: 'The model alone, notes a second', value: bare });
  const loads = [
    { kind: 'quick', scope, notes },
    { kind: 'ordinary', scope: 'ordinary', notes: makeNotes(Math.ceil(notes.length / 5), 2) },
  ];
  for (const { kind, scope, notes } of loads) {
    const [ms] = await timed(() => load(stage, scope, notes, kind === 'quick'));
    const rate = (1000 * notes.length) / ms;
    report({ label: `Vouch, ${notes.length} ${kind} notes, a second`, value: rate });
    report({ label: '  as a share of the model alone', value: rate / bare, atLeast: 0.5 });
    await dropConflictChecks(stage);
  }
}
