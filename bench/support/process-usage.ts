// Linux only.
import { readdirSync, readFileSync } from 'node:fs';

/** A process and all of its descendants. */
export function family(pid: number): number[] {
  const children = readdirSync(`/proc/${pid}/task`).flatMap(
    (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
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

/** A measure added up over a process and its descendants. It starts again when one of them ends meanwhile. */
export function familyTotal(pid: number, measure: (pid: number) => number, triesLeft = 10): number {
  try {
    return family(pid).reduce((sum, member) => sum + measure(member), 0);
  } catch (error) {
    if (triesLeft === 0) throw error;
    return familyTotal(pid, measure, triesLeft - 1);
  }
}
