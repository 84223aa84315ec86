import { SERVICE_NAMES, type ServiceName } from '#contracts';
import { vouchBin } from '../cli/src/package.js';
import { freePort } from '../cli/src/processes/ports.js';
import { qdrantOf } from './qdrant.js';
import { type Servers, startServers } from './servers.js';
import { type Env, Stack, testEnv } from './stack.js';
import { VouchProcess } from './vouch-process.js';

export interface ClusterOptions {
  /** Default: all. */
  services?: readonly ServiceName[];
  /** Default: one of each. */
  replicas?: number | Partial<Record<ServiceName, number>>;
  /** Default: one server, not a cluster. */
  natsNodes?: number;
  env?: Env;
  /** The `vouch` command of another version. Default: this checkout's. */
  bin?: string;
}

/** Each replica of each service in a `vouch serve` process of its own. */
export class Cluster extends Stack {
  constructor(
    readonly servers: Servers,
    readonly replicas: ReadonlyMap<ServiceName, VouchProcess[]>,
  ) {
    super();
  }

  service(name: ServiceName, replica = 0): VouchProcess {
    const found = this.replicas.get(name)?.[replica];
    if (!found) throw new Error(`This cluster has no replica ${replica} of ${name}.`);
    return found;
  }

  get processes(): VouchProcess[] {
    return [...this.replicas.values()].flat();
  }

  get url(): string {
    return this.service('gateway').url;
  }

  get grpcAddress(): string {
    return `127.0.0.1:${this.service('gateway').env.VOUCH_GRPC_PORT}`;
  }

  get databaseUrl(): string {
    return this.servers.postgres.url;
  }

  get natsUrl(): string {
    return this.servers.nats.url;
  }

  get dataDir(): string {
    return this.servers.dataDir;
  }

  log(): string {
    return this.processes.map(({ output }) => output).join('');
  }

  /** Starts every replica that is not running. */
  async start(): Promise<void> {
    await Promise.all(this.processes.filter(({ pid }) => !pid).map((replica) => replica.start()));
  }

  /** Stops the services and leaves the servers running. */
  async stop(): Promise<void> {
    await Promise.all(this.processes.map((replica) => replica.stop()));
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  async dispose(): Promise<void> {
    await Promise.all(this.processes.map((replica) => replica.kill()));
    await this.servers.dispose();
    await qdrantOf(this)?.wipe();
  }
}

export const answersReady = (url: string) =>
  fetch(`${url}/readyz`).then(
    async (response) => (await response.text()) !== '' && response.ok,
    () => false,
  );

export async function startCluster({
  services = SERVICE_NAMES,
  replicas = 1,
  natsNodes = 1,
  env = {},
  bin = vouchBin,
}: ClusterOptions = {}) {
  const servers = await startServers(natsNodes);
  const newReplica = async (name: ServiceName) => {
    const own = {
      VOUCH_HTTP_PORT: String(await freePort()),
      VOUCH_GRPC_PORT: String(await freePort()),
    };
    const url = `http://127.0.0.1:${own.VOUCH_HTTP_PORT}`;
    const replica = new VouchProcess(['serve', name], testEnv(servers.env, own, env), () =>
      answersReady(url),
    );
    return Object.assign(replica, { bin });
  };
  const processes = new Map<ServiceName, VouchProcess[]>();
  for (const name of services) {
    const length = typeof replicas === 'number' ? replicas : (replicas[name] ?? 1);
    processes.set(name, await Promise.all(Array.from({ length }, () => newReplica(name))));
  }

  const cluster = new Cluster(servers, processes);
  await cluster.start().catch(async (error: unknown) => {
    await cluster.dispose();
    throw error;
  });
  return cluster;
}
