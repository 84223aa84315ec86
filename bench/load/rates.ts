// What two cores hold, beside another version: ordinary notes with all their checks, and the mixed load.
import { prepareVouch } from '../../testing/index.js';
import { obtainEarlier } from '../speed/earlier.js';
import { load, PATIENCE_MS } from '../speed/loading.js';
import { makeNotes } from '../speed/notes.js';
import { heading, report } from '../speed/report.js';
import { readFlags, showProgress, timed } from '../support/index.js';
import { findHighestRate } from './phases.js';
import { onLoadedCluster } from './stage.js';

const WARM_UP = { notes: 100, seconds: 20 };

const wanted = readFlags({ beside: '4dd6b9a', notes: 1000, size: 10_000, only: '' });
if (!['', 'notes', 'mixed'].includes(wanted.only)) throw new Error('--only takes "notes" or "mixed".');
const earlier = await obtainEarlier(wanted.beside);

async function notesPerSecond(bin?: string): Promise<number> {
  const vouch = await prepareVouch();
  if (bin) vouch.process.bin = bin;
  try {
    await vouch.start();
    const stage = { vouch, owner: await vouch.newWorkspace(), onProgress: showProgress };
    const write = (scope: string, count: number, seed: number) =>
      load(stage, scope, makeNotes(count, seed), false).then(() => stage.owner.idle(PATIENCE_MS));
    await write('warm-up', WARM_UP.notes, 1);
    const [ms] = await timed(() => write('notes', wanted.notes, 2));
    return (1000 * wanted.notes) / ms;
  } finally {
    await vouch.dispose();
  }
}

const highestRate = (bin?: string): Promise<number> =>
  onLoadedCluster({ size: wanted.size, warmUpSeconds: WARM_UP.seconds, bin }, findHighestRate);

const ROWS = {
  notes: { what: 'Ordinary notes until all their checks are done', measure: notesPerSecond, atLeast: 1.5 },
  mixed: { what: 'Highest mixed rate', measure: highestRate, atLeast: 2 },
};

for (const [name, { what, measure, atLeast }] of Object.entries(ROWS)) {
  if (wanted.only && wanted.only !== name) continue;
  const [before, now] = [await measure(earlier.bin), await measure()];
  heading(`${what}: ${now.toFixed(1)} a second, and ${before.toFixed(1)} in ${earlier.name}`);
  report({ label: 'Times the rate', value: now / before, atLeast });
}
