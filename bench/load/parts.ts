import type { Cluster } from '../../testing/index.js';
import { cpuMsOf, familyTotal, megabytesOf } from '../support/index.js';

export type ByPart = Record<string, number>;

/** Each service with its child processes, and the two servers. */
function measureParts({ replicas, servers }: Cluster, measure: (pid: number) => number): ByPart {
  const pids = [
    ...[...replicas].map(([name, [replica]]) => [name, replica?.pid] as const),
    ['Postgres', servers.postgres.pid()] as const,
    ['NATS', servers.nats.pid()] as const,
  ];
  return Object.fromEntries(
    pids.map(([name, pid]) => {
      if (!pid) throw new Error(`${name} is no longer running.`);
      return [name, familyTotal(pid, measure)];
    }),
  );
}

export const cpuMsByPart = (cluster: Cluster): ByPart => measureParts(cluster, cpuMsOf);

/** Without mapped files, whose share depends on what else the machine runs. */
export const megabytesByPart = (cluster: Cluster): ByPart =>
  measureParts(cluster, (pid) => megabytesOf(pid, 'Pss') - megabytesOf(pid, 'Pss_File'));

export const mapParts = (parts: ByPart, change: (value: number, name: string) => number): ByPart =>
  Object.fromEntries(Object.entries(parts).map(([name, value]) => [name, change(value, name)]));

export const sumOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

/** A row for each part and a column for each measure, with totals. */
export function printParts(columns: Record<string, ByPart>, digits: number): void {
  const rows: Record<string, ByPart> = {};
  for (const [column, parts] of Object.entries(columns)) {
    for (const [name, value] of Object.entries({ ...parts, all: sumOf(Object.values(parts)) })) {
      (rows[name] ??= {})[column] = Number(value.toFixed(digits));
    }
  }
  console.table(rows);
}
