import { SERVICE_NAMES } from '#contracts';
import { startCluster, type Cluster, type Env } from '../../testing/index.js';

/** Two replicas of each service. The embedded index allows one of search only. */
export function startReplicated(natsNodes: number, env: Env = {}, bin?: string): Promise<Cluster> {
  const search = process.env.VOUCH_TEST_QDRANT_URL ? 2 : 1;
  return startCluster({
    replicas: { ...Object.fromEntries(SERVICE_NAMES.map((name) => [name, 2])), search },
    natsNodes,
    bin,
    env: { ...env, VOUCH_MAX_WAITING_PER_KEY: '100000' },
  });
}
