import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { SERVICE_NAMES } from '#contracts';
import { DataFolder } from '../data-folder/data-folder.js';
import { lock, lockHolder } from '../data-folder/lock.js';
import { run } from '../processes/run.js';
import { stopOrphans } from '../servers/orphans.js';
import { obtainPostgresTool } from '../servers/postgres-program.js';
import { embeddedPostgres } from '../servers/postgres.js';
import { query } from '../servers/query.js';

/** Runs the folder's Postgres for as long as `use` takes. Fails while `vouch up` has the folder. */
export async function withEmbeddedDatabase<T>(
  data: DataFolder,
  use: (url: string) => Promise<T>,
): Promise<T> {
  const unlock = await lock(data);
  await stopOrphans(data);
  const server = await embeddedPostgres(data);
  try {
    await server.start();
    data.write('run/postgres.url', server.url);
    return await use(server.url);
  } finally {
    await server.stop();
    unlock();
  }
}

/** The configured database, or else that of the data folder, whether Vouch is running or not. */
export async function withInstalledDatabase<T>(
  configuredUrl: string | undefined,
  root: string,
  use: (url: string) => Promise<T>,
): Promise<T> {
  if (configuredUrl) return use(configuredUrl);
  if (!['secrets', 'postgres/data'].every((name) => existsSync(join(root, name))))
    throw new Error(`${root} holds no database. Set VOUCH_DATA_DIR or DATABASE_URL.`);
  const data = new DataFolder(root);
  return lockHolder(data) ? use(data.read('run/postgres.url') ?? '') : withEmbeddedDatabase(data, use);
}

export interface DatabaseFacts {
  major: number;
  holdsVouch: boolean;
}

export async function inspect(url: string): Promise<DatabaseFacts> {
  const [facts] = await query<DatabaseFacts>(
    url,
    `select current_setting('server_version_num')::int / 10000 as major,
            exists (select from pg_namespace where nspname = any($1)) as "holdsVouch"`,
    [SERVICE_NAMES],
  );
  return facts as DatabaseFacts;
}

/** The password goes by the environment, which other users cannot list. */
export async function runTool(name: 'pg_dump' | 'pg_restore', url: string, major: number, args: string[]) {
  const { path, env } = await obtainPostgresTool(name, major);
  const address = new URL(url);
  const password = address.password && { PGPASSWORD: decodeURIComponent(address.password) };
  address.password = '';
  await run(path, [`--dbname=${address.href}`, '--no-password', '--no-owner', '--no-privileges', ...args], {
    env: { ...process.env, ...env, ...password },
  });
}
