import sql, { raw, type Sql } from 'sql-template-tag';
import { VouchError } from '#contracts';
import type { Database, Queries, Transaction } from './database/database.js';
import { sqlMigration } from './database/open.js';

/** Keyed hashes of a request's `Idempotency-Key` with its caller, and of what it asked. */
export interface Idempotency {
  key: string;
  request: string;
}

export const idempotencyMigration = (schema: string) =>
  sqlMigration(
    'Idempotency1766620800001',
    `create table ${schema}.idempotency (
       key text primary key,
       request text not null,
       outcome jsonb not null,
       created_at timestamptz not null default now()
     );
     create index on ${schema}.idempotency (created_at);`,
  );

/** Remembers a write's outcome for a day. An outcome holds ids, never text: the answer is rebuilt from them. */
export class IdempotentWrites {
  private readonly table: Sql;

  constructor(private readonly database: Database) {
    this.table = raw(`${database.schema}.idempotency`);
  }

  /** The outcome of the earlier request with this key, if there was one. */
  async find<Outcome>(
    idempotency: Idempotency | undefined,
    queries: Queries = this.database,
  ): Promise<Outcome | undefined> {
    if (!idempotency) return undefined;
    const earlier = await queries.first<{ request: string; outcome: Outcome }>(
      sql`select request, outcome from ${this.table} where key = ${idempotency.key}`,
    );
    if (earlier && earlier.request !== idempotency.request) {
      throw new VouchError(
        'conflict',
        'This Idempotency-Key was used for a different request. Use a new one.',
      );
    }
    return earlier?.outcome;
  }

  /** Does `work` unless a request with this key has committed, also when the two run at once. */
  async once<Outcome extends object>(
    tx: Transaction,
    idempotency: Idempotency | undefined,
    work: () => Promise<Outcome>,
    tookEffect: (outcome: Outcome) => boolean = () => true,
  ): Promise<Outcome> {
    if (!idempotency) return work();
    await tx.lock(idempotency.key);
    const earlier = await this.find<Outcome>(idempotency, tx);
    if (earlier) return earlier;
    const outcome = await work();
    if (!tookEffect(outcome)) return outcome;
    await tx.run(sql`
      insert into ${this.table} (key, request, outcome)
      values (${idempotency.key}, ${idempotency.request}, ${JSON.stringify(outcome)}::jsonb)`);
    return outcome;
  }

  async forgetOld(): Promise<void> {
    await this.database.run(sql`delete from ${this.table} where created_at < now() - interval '1 day'`);
  }
}
