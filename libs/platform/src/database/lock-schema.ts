import { setTimeout as pause } from 'node:timers/promises';
import type { QueryRunner } from 'typeorm';
import { StartupError } from '../settings.js';

/** Postgres looks for a deadlock after 1 s of waiting, and then ends one side. A try gives way before that. */
const TRY_MS = 400;
const MOST_TRIES = 300;
const TIMED_OUT_OR_DEADLOCKED = /^(57014|40P01)$/;

/**
 * Takes every table and view of a schema until the transaction ends. A migration that took them one by one would
 * deadlock with the replicas that go on serving during an upgrade.
 */
export async function lockSchema(runner: QueryRunner, schema: string): Promise<void> {
  // Views first, as a reader takes them.
  const [{ relations }] = (await runner.query(
    `select string_agg(oid::regclass::text, ', ' order by relkind desc, oid) as relations from pg_class
     where relnamespace = $1::regnamespace and relkind in ('r', 'v') and pg_has_role(relowner, 'usage')`,
    [schema],
  )) as [{ relations: string | null }];
  if (!relations) return;
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    await runner.query(`savepoint unlocked; set local statement_timeout = ${TRY_MS}`);
    try {
      await runner.query(`lock table ${relations}`);
      await runner.query('set local statement_timeout = 0');
      return;
    } catch (error) {
      if (!TIMED_OUT_OR_DEADLOCKED.test(String(Reflect.get(Object(error) as object, 'code')))) throw error;
    }
    await runner.query('rollback to unlocked; release unlocked');
    await pause(TRY_MS * (1 + Math.random()));
  }
  throw new StartupError(
    `DATABASE_URL: the schema ${schema} cannot be migrated while a long transaction, such as a backup, uses it.`,
  );
}
