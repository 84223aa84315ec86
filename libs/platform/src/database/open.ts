import pg from 'pg';
import {
  DataSource,
  MigrationExecutor,
  type EntitySchema,
  type MigrationInterface,
  type QueryRunner,
} from 'typeorm';
import { StartupError, type Settings } from '../settings.js';
import { Database } from './database.js';
import { lockSchema } from './lock-schema.js';

export type Migration = new () => MigrationInterface;

/** What a service keeps in its own schema. */
export interface Store {
  entities?: (EntitySchema | (new () => object))[];
  migrations: Migration[];
  /** Every query goes by an index, so prepared ones are planned once, whatever the statistics say. */
  lookupsOnly?: boolean;
}

/** A migration that only goes forward: the way back is a backup. `name` ends in a 13-digit timestamp. */
export const sqlMigration = (name: string, statements: string | (() => string)): Migration =>
  class implements MigrationInterface {
    readonly name = name;

    async up(runner: QueryRunner): Promise<void> {
      await runner.query(typeof statements === 'string' ? statements : statements());
    }

    down(): Promise<void> {
      return Promise.reject(new Error('Migrations are not reverted. Restore a backup instead.'));
    }
  };

const OLDEST_POSTGRES = 15;
const SESSION = {
  statement_timeout: '120s',
  idle_in_transaction_session_timeout: '60s',
  jit: 'off',
  TimeZone: 'UTC',
};
const LOOKUP_PLANS = { enable_seqscan: 'off', plan_cache_mode: 'force_generic_plan' };

/** Poolers refuse these as startup parameters. One that `DATABASE_URL` itself gives is left as it is. */
const configureSession = (client: pg.ClientBase, { lookupsOnly }: Store) =>
  client.query(
    `select set_config(name, value, false)
     from json_each_text($1) join pg_settings on name = key where source <> 'client'`,
    [JSON.stringify({ ...SESSION, ...(lookupsOnly && LOOKUP_PLANS) })],
  );

/** `create schema if not exists` would need the right to create schemas even where this one is there. */
async function ensureSchema(runner: QueryRunner, schema: string): Promise<void> {
  const [{ found, allowed }] = (await runner.query(
    `select to_regnamespace($1) is not null as found,
            has_database_privilege(current_database(), 'create') as allowed`,
    [schema],
  )) as [{ found: boolean; allowed: boolean }];
  if (found) return;
  if (!allowed) {
    throw new StartupError(
      `DATABASE_URL: the schema ${schema} is missing, and this role may not create it. Have it created with this role as its owner.`,
    );
  }
  await runner.query(`create schema ${schema}`);
}

async function migrate(source: DataSource, schema: string): Promise<void> {
  const runner = source.createQueryRunner();
  try {
    await runner.manager.transaction(async () => {
      await runner.query('set local statement_timeout = 0');
      await runner.query(`select pg_advisory_xact_lock(hashtextextended('vouch migrations', 0))`);
      const [{ version }] = (await runner.query(
        `select current_setting('server_version_num')::int as version`,
      )) as [{ version: number }];
      if (version < OLDEST_POSTGRES * 10_000) {
        throw new StartupError(`DATABASE_URL: Vouch needs Postgres ${OLDEST_POSTGRES} or later.`);
      }
      await ensureSchema(runner, schema);
      const executor = new MigrationExecutor(source, runner);
      if ((await executor.getPendingMigrations()).length === 0) return;
      await lockSchema(runner, schema);
      await executor.executePendingMigrations();
    });
  } finally {
    await runner.release();
  }
}

/** Connects and brings the schema up to date, under a lock that all services and replicas share. */
export async function openDatabase(schema: string, store: Store, settings: Settings): Promise<Database> {
  const source = new DataSource({
    type: 'postgres',
    driver: pg,
    url: settings.platform.DATABASE_URL,
    schema,
    entities: store.entities ?? [],
    migrations: store.migrations,
    applicationName: `vouch-${schema}`,
    installExtensions: false,
    parseInt8: true,
    poolSize: settings.platform.VOUCH_DATABASE_POOL,
    connectTimeoutMS: 10_000,
    // An idle connection that dies is replaced on the next query.
    poolErrorHandler: () => undefined,
    extra: {
      keepAlive: true,
      // Each connection is a Postgres process that holds memory, but a new one must plan every statement again.
      idleTimeoutMillis: 30_000,
      onConnect: (client: pg.ClientBase) => configureSession(client, store),
    },
  });
  await source.initialize();
  try {
    await migrate(source, schema);
  } catch (error) {
    await source.destroy();
    throw error;
  }
  return new Database(source, schema, settings.platform.VOUCH_DATABASE_POOL);
}
