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
export function megabytesOf(pid: number, field: 'Rss' | 'Pss'): number {
  const usage = readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8');
  return (Number(new RegExp(`^${field}: +(\\d+)`, 'm').exec(usage)?.[1]) * 1024) / 1e6;
}
