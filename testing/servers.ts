import assert from 'node:assert/strict';
import { DataFolder } from '../cli/src/data-folder/data-folder.js';
import { temporaryFolder } from '../cli/src/processes/temporary-folder.js';
import { embeddedPostgres } from '../cli/src/servers/postgres.js';
import type { EmbeddedServer } from '../cli/src/servers/server.js';
import { natsNodes } from './nats-nodes.js';

function controlsOf(server: EmbeddedServer, data: DataFolder) {
  return {
    url: server.url,
    port: server.port,
    pid: () => server.pid,
    start: () => server.start(),
    stop: () => server.stop(),
    kill: () => server.stop('SIGKILL'),
    /** Brings it back with nothing stored. */
    async wipe() {
      await server.stop();
      data.remove(server.name);
      await server.start();
    },
  };
}

export type Servers = Awaited<ReturnType<typeof startServers>>;

/** Postgres and NATS as `vouch up` sets them up, but with no service, and with nothing that restarts them. */
export async function startServers(natsNodeCount = 1) {
  const temporary = temporaryFolder();
  const data = new DataFolder(temporary.path);
  const postgres = controlsOf(await embeddedPostgres(data), data);
  const nodes = (await natsNodes(data, natsNodeCount)).map((node) => controlsOf(node.server, node.data));
  const [nats] = nodes;
  assert(nats, 'At least one NATS node is needed.');
  await Promise.all([postgres, ...nodes].map((server) => server.start()));
  return {
    postgres,
    nats,
    natsNodes: nodes,
    dataDir: data.root,
    /** All that a service needs in order to start. */
    env: {
      DATABASE_URL: postgres.url,
      NATS_URL: nodes.map(({ url }) => url).join(','),
      VOUCH_NATS_REPLICAS: String(natsNodeCount),
      VOUCH_SECRET: data.secret('vouch-secret'),
    },
    async dispose() {
      await Promise.all([postgres, ...nodes].map((server) => server.stop()));
      temporary.remove();
    },
  };
}
