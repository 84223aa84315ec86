import { DataFolder } from '../cli/src/data-folder/data-folder.js';
import { freePort, LOOPBACK } from '../cli/src/processes/ports.js';
import type { Program } from '../cli/src/programs/program.js';
import { EmbeddedNats, obtainNats } from '../cli/src/servers/nats.js';

class ClusterNode extends EmbeddedNats {
  constructor(
    data: DataFolder,
    port: number,
    program: Program,
    private readonly routePorts: { own: number; all: number[] },
  ) {
    super(data, port, program);
  }

  protected override configuration(): string {
    const routes = this.routePorts.all.map((port) => `"nats://${LOOPBACK}:${port}"`);
    return `${super.configuration()}
server_name: "node-${this.port}"
cluster { name: vouch, listen: "${LOOPBACK}:${this.routePorts.own}", routes: [${routes.join(', ')}] }`;
  }
}

/** A NATS server in `data` and, to make a cluster of `count`, further ones in folders inside it. */
export async function natsNodes(data: DataFolder, count: number) {
  const program = await obtainNats();
  if (count === 1) return [{ server: new EmbeddedNats(data, await freePort(), program), data }];

  const all = await Promise.all(Array.from({ length: count }, freePort));
  return Promise.all(
    all.map(async (own, index) => {
      const folder = index === 0 ? data : new DataFolder(data.path(`node-${index}`));
      folder.write('secrets/nats-password', data.secret('nats-password'));
      return { server: new ClusterNode(folder, await freePort(), program, { own, all }), data: folder };
    }),
  );
}

/** For a test that writes the server's configuration itself. */
export const natsProgramAndPort = () => Promise.all([obtainNats(), freePort()]);
