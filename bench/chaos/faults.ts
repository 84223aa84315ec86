import { setTimeout as pause } from 'node:timers/promises';
import { SERVICE_NAMES } from '#contracts';
import { qdrantOf, type Cluster } from '../../testing/index.js';
import { family } from '../support/index.js';
import type { Random } from '../traffic/random.js';
import type { StallingLlm } from './llm.js';

/** Longer than the LLM's timeout, and than the time that a search waits for its query's vector. */
const STALL_MS = { llm: 3000, models: 5500 };
const NODE_DOWN_MS = 3000;

export type Fault = [name: string, inflict: () => Promise<unknown>];

interface Victim {
  kill(): Promise<unknown>;
  start(): Promise<void>;
}

async function crash(victims: Victim[], downMs = 0): Promise<void> {
  await Promise.all(victims.map((victim) => victim.kill()));
  await pause(downMs);
  await Promise.all(victims.map((victim) => victim.start()));
}

async function freeze(pids: number[], ms: number): Promise<void> {
  const signal = (name: NodeJS.Signals) => {
    for (const pid of pids) {
      try {
        process.kill(pid, name);
      } catch {
        // An idle model process ends by itself.
      }
    }
  };
  signal('SIGSTOP');
  await pause(ms);
  signal('SIGCONT');
}

/** Each fault ends with its process running again, as an orchestrator would see to. Nothing else is repaired. */
export function faultsOf(cluster: Cluster, llm: StallingLlm, random: Random): Fault[] {
  const { postgres, natsNodes } = cluster.servers;
  const replicasOf = (name: (typeof SERVICE_NAMES)[number]) => cluster.replicas.get(name) ?? [];
  const modelProcesses = () =>
    replicasOf('embedding').flatMap(({ pid }) => (pid ? family(pid).slice(1) : []));
  const wipeJetStream = async () => {
    // Every node is down first, or the others would hand the streams back.
    await Promise.all(natsNodes.map((node) => node.stop()));
    await Promise.all(natsNodes.map((node) => node.wipe()));
  };
  const ofCluster: Fault[] = [['fail one NATS node', () => crash([random.pick(natsNodes)], NODE_DOWN_MS)]];
  return [
    ...SERVICE_NAMES.map((name): Fault => [`kill ${name}`, () => crash([random.pick(replicasOf(name))])]),
    ['restart Postgres', () => crash([{ kill: postgres.stop, start: postgres.start }])],
    ['kill NATS', () => crash(natsNodes)],
    ...(natsNodes.length > 1 ? ofCluster : []),
    ["wipe JetStream's store", wipeJetStream],
    // The embedded index lives in the search process.
    ['wipe the index', () => qdrantOf(cluster)?.wipe() ?? crash(replicasOf('search'))],
    ['stall the models', () => freeze(modelProcesses(), STALL_MS.models)],
    ['stall the LLM', () => llm.stall(STALL_MS.llm)],
  ];
}
