import { randomBytes } from 'node:crypto';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { migrateService } from '#bus';
import { openDatabase, sql } from '#platform';
import { STAND_INS } from '../../cli/src/instance/settings.js';
import { query } from '../../cli/src/servers/query.js';
import { loadAllServices } from '../../cli/src/services.js';
import { stack } from '../../testing/e2e/index.js';
import { findPgBouncer, startPgBouncer } from '../../testing/pgbouncer.js';

const SCHEMAS = ['audit', 'embedding', 'extraction', 'governance', 'ingest', 'search'];
const pgBouncer = await findPgBouncer();
const name = `managed_${randomBytes(6).toString('hex')}`;
const asAdministrator = new URL(`/${name}`, stack.databaseUrl).href;
const asOwner = Object.assign(new URL(asAdministrator), { username: name, password: name }).href;

beforeAll(async () => {
  await stack.sql(`create role ${name} login password '${name}'`);
  await stack.sql(`create database ${name}`);
  await stack.sql(`revoke all on database ${name} from public; grant connect on database ${name} to ${name}`);
  for (const schema of SCHEMAS) await query(asAdministrator, `create schema ${schema} authorization ${name}`);
});
afterAll(async () => {
  await stack.sql(`drop database ${name} with (force)`);
  await stack.sql(`drop role ${name}`);
});

const open = (schema: string, DATABASE_URL: string) =>
  openDatabase(
    schema,
    { migrations: [], lookupsOnly: true },
    { platform: { DATABASE_URL, VOUCH_DATABASE_POOL: 3 } },
  );

/** The settings on each connection of a full pool. */
async function sessionsAt(url: string) {
  const database = await open('search', url);
  const session = sql`select current_setting('statement_timeout') as timeout, current_setting('timezone') as zone,
    current_setting('idle_in_transaction_session_timeout') as idle, current_setting('enable_seqscan') as scans`;
  const sessions = await Promise.all([1, 2, 3].map(() => database.prepared('session', session)));
  await database.close();
  return sessions.flat();
}
const USUAL = { timeout: '2min', zone: 'UTC', idle: '1min', scans: 'off' };

it('migrates every service as a role that only owns its schemas', async () => {
  for (const service of await loadAllServices())
    await migrateService(service, { ...STAND_INS, DATABASE_URL: asOwner });
  const filled = await query(
    asOwner,
    'select distinct schemaname from pg_tables where tableowner = user order by 1',
  );
  expect(filled.map(({ schemaname }) => schemaname)).toEqual(SCHEMAS);
});

it('names a schema that is missing and that the role may not create', async () => {
  await expect(open('absent', asOwner)).rejects.toThrow('the schema absent is missing');
});

it('sets up each connection, and keeps a setting that the address gives', async () => {
  expect(await sessionsAt(`${asOwner}?statement_timeout=5000`)).toEqual(
    Array(3).fill({ ...USUAL, timeout: '5s' }),
  );
});

it.skipIf(!pgBouncer)(
  'connects through PgBouncer in session mode, also on connections that it reuses',
  async () => {
    const pooler = await startPgBouncer(pgBouncer, asOwner);
    onTestFinished(pooler.stop);
    for (let round = 0; round < 2; round++)
      expect(await sessionsAt(pooler.url)).toEqual(Array(3).fill(USUAL));
  },
);
