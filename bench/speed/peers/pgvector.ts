import { chownSync } from 'node:fs';
import { join } from 'node:path';
import { run } from '../../../cli/src/processes/run.js';
import { TetheredProcess } from '../../../cli/src/processes/tethered.js';
import { postgresAccount } from '../../../cli/src/servers/postgres-program.js';
import { eventually, freePort, query, temporaryFolder } from '../../../testing/index.js';
import { installed } from './install.js';

/** The peers hold nothing worth keeping, so they need not wait for the disk. */
const SETTINGS = [
  'listen_addresses=127.0.0.1',
  'unix_socket_directories=',
  'shared_buffers=256MB',
  'maintenance_work_mem=256MB',
  'random_page_cost=1.1',
  'jit=off',
  'fsync=off',
];

export interface PgVector {
  url: string;
  stop(): Promise<void>;
}

/** Postgres with pgvector, from conda-forge, on loopback. */
export async function startPgVector(): Promise<PgVector> {
  const prefix = await installed('pgvector', (folder) =>
    run('micromamba', [
      'create',
      '-qy',
      '-p',
      folder,
      '--override-channels',
      '-c',
      'conda-forge',
      'postgresql',
      'pgvector',
    ]),
  );
  const data = temporaryFolder();
  const account = postgresAccount();
  if (account) chownSync(data.path, account.uid, account.gid);
  const options = { ...account, cwd: '/' };
  await run(
    join(prefix, 'bin/initdb'),
    ['-U', 'peer', '-A', 'trust', '-E', 'UTF8', '--no-sync', data.path],
    options,
  );

  const port = await freePort();
  const args = ['-D', data.path, '-p', String(port), ...SETTINGS.flatMap((setting) => ['-c', setting])];
  const server = new TetheredProcess(
    join(prefix, 'bin/postgres'),
    args,
    { ...options, stdio: 'ignore' },
    'SIGINT',
  );
  const url = `postgres://peer@127.0.0.1:${port}/postgres`;
  await eventually(() => query(url, 'create extension if not exists vector'));
  return { url, stop: () => server.stop().then(data.remove) };
}
