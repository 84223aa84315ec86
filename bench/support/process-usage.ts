// Linux only.
import { readdirSync, readFileSync } from 'node:fs';

/** A process or a thread may end while it is being read. */
function unlessEnded<Item>(read: () => Item[]): Item[] {
  try {
    return read();
  } catch (error) {
    if (['ENOENT', 'ESRCH'].includes((error as NodeJS.ErrnoException).code ?? '')) return [];
    throw error;
  }
}

/** A process and all of its descendants. */
export function family(pid: number): number[] {
  const children = unlessEnded(() => readdirSync(`/proc/${pid}/task`)).flatMap((task) =>
    unlessEnded(() => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? []),
  );
  return [pid, ...children.map(Number).flatMap(family)];
}

/** Resident memory (Rss) counts a shared page once for each process; proportional memory (Pss) once in all. */
export function megabytesOf(pid: number, field: 'Rss' | 'Pss' | 'Pss_File'): number {
  const usage = readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8');
  return (Number(new RegExp(`^${field}: +(\\d+)`, 'm').exec(usage)?.[1]) * 1024) / 1e6;
}

const MS_PER_TICK = 10;

/** CPU time that a process has used, with that of its children that have ended. */
export function cpuMsOf(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
    .replace(/^.*\) /, '')
    .split(' ');
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) * MS_PER_TICK;
}

export const familyTotal = (pid: number, measure: (pid: number) => number): number =>
  family(pid)
    .flatMap((member) => unlessEnded(() => [measure(member)]))
    .reduce((sum, value) => sum + value, 0);
