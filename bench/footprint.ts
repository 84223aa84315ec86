// How long `vouch up` takes to be ready, and what all of its processes hold when idle. Linux only.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { prepareVouch, runMainJob } from '../testing/index.js';
import { family, megabytesOf, timed } from './support/index.js';

/** Spare model processes end a minute after their last work. */
const SETTLE_MS = 70_000;

function reportMemory(title: string, root: number): void {
  const rows: Record<string, { processes: number; 'resident MB': number; 'proportional MB': number }> = {};
  for (const pid of family(root)) {
    const program = readFileSync(`/proc/${pid}/comm`, 'utf8').trim();
    for (const name of [
      pid === root ? 'services' : program.replace(/^node.*|MainThread/, 'models'),
      'total',
    ]) {
      const row = (rows[name] ??= { processes: 0, 'resident MB': 0, 'proportional MB': 0 });
      row.processes++;
      row['resident MB'] += Math.round(megabytesOf(pid, 'Rss'));
      row['proportional MB'] += Math.round(megabytesOf(pid, 'Pss'));
    }
  }
  const { total, ...parts } = rows;
  console.log(title);
  console.table({ ...parts, total });
}

const vouch = await prepareVouch();

async function timeStart(title: string): Promise<number> {
  const [ms] = await timed(() => vouch.start());
  console.log(`${title}: ready in ${(ms / 1000).toFixed(1)} s`);
  return vouch.process.pid ?? 0;
}

try {
  await timeStart('New data folder');
  await vouch.stop();
  const pid = await timeStart('Existing data folder');
  await sleep(5000);
  reportMemory('5 s after the start', pid);
  await runMainJob(vouch);
  await sleep(SETTLE_MS);
  reportMemory(`${SETTLE_MS / 1000} s after one conversation, approval and search`, pid);
} finally {
  await vouch.dispose();
}
