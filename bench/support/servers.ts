import { DataFolder } from '../../cli/src/data-folder/data-folder.js';
import { freePort } from '../../cli/src/processes/ports.js';
import { temporaryFolder } from '../../cli/src/processes/temporary-folder.js';
import { EmbeddedNats, obtainNats } from '../../cli/src/servers/nats.js';
import { embeddedPostgres } from '../../cli/src/servers/postgres.js';
import type { EmbeddedServer } from '../../cli/src/servers/server.js';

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
export async function startServers() {
  const temporary = temporaryFolder();
  const data = new DataFolder(temporary.path);
  const postgres = controlsOf(await embeddedPostgres(data), data);
  const nats = controlsOf(new EmbeddedNats(data, await freePort(), await obtainNats()), data);
  await Promise.all([postgres.start(), nats.start()]);
  return {
    postgres,
    nats,
    dataDir: data.root,
    /** All that a service needs in order to start. */
    env: { DATABASE_URL: postgres.url, NATS_URL: nats.url, VOUCH_SECRET: data.secret('vouch-secret') },
    async dispose() {
      await Promise.all([postgres.stop(), nats.stop()]);
      temporary.remove();
    },
  };
}
