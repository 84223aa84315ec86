import { execFileSync } from 'node:child_process';
import type { VouchProcess } from '../../testing/vouch-process.js';

export async function timed<Result>(work: () => Promise<Result>): Promise<[ms: number, Result]> {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

export const percentile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ?? NaN;

export async function medianMs(work: () => Promise<unknown>, runs = 21): Promise<number> {
  const times: number[] = [];
  while (times.length < runs) times.push((await timed(work))[0]);
  return Number(percentile(times, 0.5).toFixed(1));
}

/** Restarts the processes first, so that the peak of their resident memory is this work's own. */
export async function withPeakMemory<Result>(processes: VouchProcess[], work: () => Promise<Result>) {
  for (const one of processes) {
    await one.stop();
    await one.start();
  }
  let peakMb = 0;
  const sample = () => {
    const sizes = execFileSync('ps', ['-o', 'rss=', '-p', processes.map(({ pid }) => pid).join(',')], {
      encoding: 'utf8',
    });
    peakMb = Math.max(
      peakMb,
      Math.round(sizes.split('\n').reduce((total, kb) => total + Number(kb), 0) / 1024),
    );
  };
  const sampling = setInterval(sample, 100);
  const [ms, result] = await timed(work).finally(() => clearInterval(sampling));
  sample();
  return { ms, result, peakMb };
}
