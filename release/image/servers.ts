// Postgres, NATS and Qdrant from the PATH, each with the command and environment that Compose gives it.
import { appendFileSync, chownSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packageRoot } from '../../cli/src/package.js';
import { run } from '../../cli/src/processes/run.js';
import { obtainNats } from '../../cli/src/servers/nats.js';
import { obtainPostgres, postgresAccount } from '../../cli/src/servers/postgres-program.js';
import { eventually, query } from '../../testing/index.js';
import type { ComposeService } from './manifests.js';
import type { Processes } from './processes.js';
import { sandbox } from './sandbox.js';

/** Does first what the `postgres` image does on its first start. */
export async function startPostgres(processes: Processes, service: ComposeService, scratch: string) {
  const { POSTGRES_USER: user = '', POSTGRES_PASSWORD: password = '' } = service.environment;
  const { path, env } = await obtainPostgres();
  const options = { ...postgresAccount(), cwd: join(scratch, 'postgres'), env };
  mkdirSync(options.cwd);
  chownSync(options.cwd, options.uid ?? 0, options.gid ?? 0);
  writeFileSync(join(options.cwd, 'password'), password);
  const initdb = [`--username=${user}`, '--pwfile=password', '--locale=C.UTF-8', 'data'];
  await run(join(dirname(path), 'initdb'), initdb, options);
  appendFileSync(join(options.cwd, 'data/pg_hba.conf'), 'host all all all scram-sha-256\n');
  processes.start('postgres', [path, '-D', 'data', '-h', '*', '-k', '', ...service.command], options);
  await eventually(() => query(`postgres://${user}@127.0.0.1/postgres`, `create database ${user}`));
}

export async function startNats(processes: Processes, { command, environment }: ComposeService) {
  const files = {
    '/nats-server': (await obtainNats()).path,
    '/etc/nats/vouch.conf': join(packageRoot, 'deploy/nats.conf'),
  };
  processes.start('nats', [...sandbox(files, '/data'), '/nats-server', ...command], { env: environment });
}

export function startQdrant(processes: Processes, { environment }: ComposeService, scratch: string) {
  processes.start('qdrant', ['qdrant'], { cwd: scratch, env: environment });
}
