import pg from 'pg';
import { DataSource, MigrationExecutor, type EntitySchema, type MigrationInterface } from 'typeorm';
import { StartupError, type Settings } from '../settings.js';
import { Database } from './database.js';

export type Migration = new () => MigrationInterface;

/** What a service keeps in its own schema. */
export interface Store {
  entities?: (EntitySchema | (new () => object))[];
  migrations: Migration[];
  /** Every query goes by an index, so prepared ones are planned once, whatever the statistics say. */
  lookupsOnly?: boolean;
}

/** A migration that only goes forward: the way back is a backup. `name` ends in a 13-digit timestamp. */
export const sqlMigration = (name: string, statements: string): Migration =>
  class implements MigrationInterface {
    readonly name = name;

    async up(runner: Parameters<MigrationInterface['up']>[0]): Promise<void> {
      await runner.query(statements);
    }

    down(): Promise<void> {
      return Promise.reject(new Error('Migrations are not reverted. Restore a backup instead.'));
    }
  };

const OLDEST_POSTGRES = 15;
const LOOKUP_PLANS = '-c enable_seqscan=off -c plan_cache_mode=force_generic_plan';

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
      await runner.query(`create schema if not exists ${schema}`);
      await new MigrationExecutor(source, runner).executePendingMigrations();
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
      // Each connection is a Postgres process, so those that a burst opened are closed soon after it.
      idleTimeoutMillis: 3000,
      statement_timeout: 120_000,
      idle_in_transaction_session_timeout: 60_000,
      options: `-c jit=off -c timezone=UTC ${store.lookupsOnly ? LOOKUP_PLANS : ''}`,
    },
  });
  await source.initialize();
  try {
    await migrate(source, schema);
  } catch (error) {
    await source.destroy();
    throw error;
  }
  return new Database(source, schema);
}
