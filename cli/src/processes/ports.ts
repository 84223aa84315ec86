import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';

export const LOOPBACK = '127.0.0.1';

/** The error code that listening on the port gives, if any. */
function obstacleTo(port: number, host: string): Promise<string | undefined> {
  return new Promise((resolve) => {
    const server = createServer();
    server.once('error', (error: NodeJS.ErrnoException) => resolve(error.code));
    server.listen(port, host, () => server.close(() => resolve(undefined)));
  });
}

const handedOut = new Set<number>();

/** Below the range of outgoing connections, which could otherwise take the port while its server restarts. */
export async function freePort(): Promise<number> {
  for (let attempt = 0; attempt < 1000; attempt++) {
    const port = randomInt(10_000, 32_000);
    if (handedOut.has(port)) continue;
    handedOut.add(port);
    if (!(await obstacleTo(port, LOOPBACK))) return port;
  }
  throw new Error(`No port on ${LOOPBACK} is free.`);
}

/** Takes ports by the name of their setting. */
export async function requireFreePorts(ports: Record<string, number>, host = LOOPBACK): Promise<void> {
  const settingOf = new Map<number, string>();
  for (const [setting, port] of Object.entries(ports)) {
    const other = settingOf.get(port);
    if (other) throw new Error(`${other} and ${setting} are both ${port}. Give each a port of its own.`);
    settingOf.set(port, setting);

    const obstacle = await obstacleTo(port, host);
    if (!obstacle) continue;
    const problem =
      obstacle === 'EADDRINUSE' ? 'is already in use' : `cannot be opened on ${host} (${obstacle})`;
    throw new Error(`Port ${port} ${problem}. Set ${setting} to another port.`);
  }
}
