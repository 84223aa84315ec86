// Each request's p95 in a large workspace, beside one a tenth of its size. Both run at once and are asked in turns.
import type { Candidate, Memory } from '#contracts';
import { startVouch, type Vouch } from '../../testing/index.js';
import { dropConflictChecks, load, PATIENCE_MS } from '../speed/loading.js';
import { makeNotes, type Note } from '../speed/notes.js';
import { heading, report } from '../speed/report.js';
import { readFlags, percentile, showProgress, timed } from '../support/index.js';
import { fill, SEED_SCOPE, type Size } from './fill.js';
import { REQUESTS, type Filled, type Request } from './requests.js';

const SECRET = 'a secret that lets the benchmark work out keys of subjects';
const MOST_SEEDS = 2000;
const WAITING = 20;
const WARM_UPS = 10;
const STRIDE = 7919;

const { runs, ...large } = readFlags({ memories: 1_000_000, scopes: 5000, subjects: 100_000, runs: 200 });
if (
  large.scopes < 20 ||
  large.subjects < 10 ||
  large.memories < Math.max(10 * large.scopes, 5 * large.subjects)
) {
  console.error(
    'Give at least 20 scopes and 10 subjects, and 10 memories for each scope and 5 for each subject.',
  );
  process.exit(2);
}
const tenth = (count: number) => Math.floor(count / 10);
const small = {
  memories: tenth(large.memories),
  scopes: tenth(large.scopes),
  subjects: tenth(large.subjects),
};
const seeds = makeNotes(Math.min(MOST_SEEDS, tenth(small.memories) + WAITING), 1);
const running: Vouch[] = [];

async function start(size: Size): Promise<Filled> {
  const vouch = await startVouch({ VOUCH_SECRET: SECRET, VOUCH_MAX_WAITING_PER_KEY: '10000' });
  running.push(vouch);
  const owner = await vouch.newWorkspace();
  const stage = { vouch, owner, onProgress: showProgress };
  await load(stage, SEED_SCOPE, seeds, true);
  await dropConflictChecks(stage);

  const key = await owner.issueKey();
  const propose = ({ content }: Note) =>
    key.ok.post<{ candidate: Candidate }>('/memory-candidates', { content, scope: 'general' });
  for (const [place, note] of makeNotes(1 + WAITING, 2).entries()) {
    const { candidate } = await propose(note);
    if (place === 0) await owner.ok.post(`/memory-candidates/${candidate.id}/reject`, {});
  }
  await owner.idle(PATIENCE_MS);

  await fill(stage, size, SECRET);
  await vouch.restart();
  await owner.idle(PATIENCE_MS);
  const { items } = await owner.ok.get<{ items: Memory[] }>('/memories?limit=200');
  return { size, owner, key, memoryIds: items.map(({ id }) => id) };
}

async function compare(name: string, request: Request, sides: Filled[], seed: number): Promise<void> {
  const times = sides.map((): number[] => []);
  for (const [run, { content }] of makeNotes(WARM_UPS + runs, seed).entries()) {
    showProgress(name, run, WARM_UPS + runs);
    const turn = (seed * (WARM_UPS + runs) + run) * STRIDE;
    const note = seeds[turn % seeds.length];
    for (const [place, side] of sides.entries()) {
      if (!note) throw new Error('There is no seed.');
      const [ms] = await timed(() => request(side, { turn, note, news: content }));
      if (run >= WARM_UPS) times[place]?.push(ms);
    }
  }
  const [before = NaN, after = NaN] = times.map((ms) => percentile(ms, 0.95));
  const label = `${name.padEnd(42)} ${before.toFixed(1).padStart(7)} ${after.toFixed(1).padStart(7)} ms`;
  report({ label, value: after / before, atMost: 2 });
}

try {
  const [ms, sides] = await timed(async () => [await start(small), await start(large)]);
  heading(
    `p95 at a tenth and at ${large.memories} memories, ${large.scopes} scopes and ${large.subjects} subjects ` +
      `(made in ${Math.round(ms / 1000)} s), and their ratio`,
  );
  for (const [place, [name, request]] of Object.entries(REQUESTS).entries()) {
    await compare(name, request, sides, 3 + place);
  }
} finally {
  await Promise.all(running.map((vouch) => vouch.dispose()));
}
