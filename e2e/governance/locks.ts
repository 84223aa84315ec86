import pg from 'pg';
import { eventually, stack } from '../../testing/e2e/index.js';

export const workspaceIdOf = async ({ slug }) =>
  (await stack.sql('select id from governance.workspaces where slug = $1', [slug]))[0].id;

/** Holds what `query` locks until `during` ends. `waitedFor` resolves once a request is stuck behind it. */
export async function holdingBy(query: string, value: string, during) {
  const client = new pg.Client(stack.databaseUrl);
  await client.connect();
  const blocked = 'select from pg_locks where not granted and pg_backend_pid() = any(pg_blocking_pids(pid))';
  try {
    await client.query('begin');
    await client.query(query, [value]);
    return await during(() => eventually(async () => (await client.query(blocked)).rowCount > 0));
  } finally {
    await client.end();
  }
}

/** Holds one of Vouch's own locks. */
export const holding = (name: string, during) =>
  holdingBy('select pg_advisory_xact_lock(hashtextextended($1, 0))', name, during);
