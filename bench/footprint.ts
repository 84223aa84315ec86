// How long `vouch up` takes to be ready, and what all of its processes hold when idle. Linux only.
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { prepareVouch, runMainJob } from './support/index.js';

const SETTLE_MS = 45_000;

function family(pid: number): number[] {
  const children = readdirSync(`/proc/${pid}/task`).flatMap(
    (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
  );
  return [pid, ...children.map(Number).flatMap(family)];
}

/** Resident memory counts a shared page once for each process; proportional memory counts it once in all. */
function reportMemory(title: string, root: number): void {
  const rows: Record<string, { processes: number; 'resident MB': number; 'proportional MB': number }> = {};
  for (const pid of family(root)) {
    const program = readFileSync(`/proc/${pid}/comm`, 'utf8').trim();
    const usage = readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8');
    const megabytes = (field: string) =>
      (Number(new RegExp(`^${field}: +(\\d+)`, 'm').exec(usage)?.[1]) * 1024) / 1e6;
    for (const name of [
      pid === root ? 'services' : program.replace(/^node.*|MainThread/, 'models'),
      'total',
    ]) {
      const row = (rows[name] ??= { processes: 0, 'resident MB': 0, 'proportional MB': 0 });
      row.processes++;
      row['resident MB'] += Math.round(megabytes('Rss'));
      row['proportional MB'] += Math.round(megabytes('Pss'));
    }
  }
  const { total, ...parts } = rows;
  console.log(title);
  console.table({ ...parts, total });
}

const vouch = await prepareVouch();

async function timeStart(title: string): Promise<number> {
  const began = performance.now();
  await vouch.start();
  console.log(`${title}: ready in ${((performance.now() - began) / 1000).toFixed(1)} s`);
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
