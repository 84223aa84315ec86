import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort, LOOPBACK } from '../cli/src/processes/ports.js';
import { temporaryFolder } from '../cli/src/processes/temporary-folder.js';
import { TetheredProcess } from '../cli/src/processes/tethered.js';
import { findProgram } from '../cli/src/programs/find.js';
import { userCache } from '../cli/src/programs/obtain.js';
import type { Program } from '../cli/src/programs/program.js';
import { query } from '../cli/src/servers/query.js';
import { eventually } from './eventually.js';

export const PGBOUNCER = {
  name: 'pgbouncer',
  title: 'PgBouncer',
  accepts: () => true,
  packages: { apt: 'pgbouncer', brew: 'pgbouncer' },
  cache: userCache(),
};

export const findPgBouncer = () => findProgram(PGBOUNCER);

/** PgBouncer as it is by default, which is session mode, in front of the database at `databaseUrl`. */
export async function startPgBouncer({ path, env }: Program, databaseUrl: string) {
  const url = new URL(databaseUrl);
  const folder = temporaryFolder();
  const [users, settings] = [join(folder.path, 'users'), join(folder.path, 'pgbouncer.ini')];
  const port = String(await freePort());
  writeFileSync(users, `"${url.username}" "${url.password}"\n`);
  writeFileSync(
    settings,
    `[databases]
* = host=${url.hostname} port=${url.port}
[pgbouncer]
listen_addr = ${LOOPBACK}
listen_port = ${port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = ${users}
`,
  );
  // It refuses to run as root.
  const account = process.getuid?.() === 0 ? ['--user=nobody'] : [];
  chmodSync(folder.path, 0o755);
  const server = new TetheredProcess(path, [...account, settings], { env, stdio: 'ignore' }, 'SIGQUIT');
  url.port = port;
  await eventually(() => query(url.href, 'select'));
  return { url: url.href, stop: () => server.stop().finally(() => folder.remove()) };
}
