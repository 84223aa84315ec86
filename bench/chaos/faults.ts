import { setTimeout as pause } from 'node:timers/promises';
import { SERVICE_NAMES } from '#contracts';
import type { Cluster } from '../support/index.js';
import type { Random } from './random.js';

const STALL_MS = 3000;

/** Each fault ends with its process running again, as an orchestrator would see to. Nothing else is repaired. */
export function faultsOf(cluster: Cluster, random: Random): [name: string, inflict: () => Promise<void>][] {
  const { postgres, nats } = cluster.servers;
  const crash = async (victim: { kill(): Promise<unknown>; start(): Promise<void> }) => {
    await victim.kill();
    await victim.start();
  };
  const stall = async () => {
    const pids = cluster.replicas.get('embedding')?.flatMap(({ pid }) => pid ?? []) ?? [];
    for (const pid of pids) process.kill(pid, 'SIGSTOP');
    await pause(STALL_MS);
    for (const pid of pids) process.kill(pid, 'SIGCONT');
  };
  return [
    // Killing search also wipes the embedded index.
    ...SERVICE_NAMES.map((name): [string, () => Promise<void>] => [
      `kill ${name}`,
      () => crash(random.pick(cluster.replicas.get(name) ?? [])),
    ]),
    ['restart Postgres', () => crash({ kill: postgres.stop, start: postgres.start })],
    ['kill NATS', () => crash(nats)],
    ["wipe JetStream's store", () => nats.wipe()],
    ['stall the models', stall],
  ];
}
