import type { PoolClient, QueryResultRow } from 'pg';
import sql, { type Sql } from 'sql-template-tag';
import type { DataSource, EntityManager, QueryRunner } from 'typeorm';

/** Runs SQL. Values in a `sql` template always travel as parameters; JSON needs `JSON.stringify` and `::jsonb`. */
export abstract class Queries {
  abstract readonly manager: EntityManager;

  protected abstract withRunner<Result>(work: (runner: QueryRunner) => Promise<Result>): Promise<Result>;

  async rows<Row>(query: Sql): Promise<Row[]> {
    const { records } = await this.withRunner((runner) => runner.query(query.text, query.values, true));
    return records as Row[];
  }

  async first<Row>(query: Sql): Promise<Row | undefined> {
    return (await this.rows<Row>(query))[0];
  }

  /** Returns the number of rows affected. */
  async run(query: Sql): Promise<number> {
    const { affected } = await this.withRunner((runner) => runner.query(query.text, query.values, true));
    return affected ?? 0;
  }

  /** For a query that selects one number as `count`. */
  async count(query: Sql): Promise<number> {
    return (await this.first<{ count: number }>(query))?.count ?? 0;
  }

  /** `rows` for hot paths: parsed once per connection. One name must always go with the same text. */
  prepared<Row extends QueryResultRow>(name: string, query: Sql): Promise<Row[]> {
    return this.withRunner(async (runner) => {
      const client = (await runner.connect()) as PoolClient;
      return (await client.query<Row>({ name, text: query.text, values: query.values })).rows;
    });
  }
}

export class Transaction extends Queries {
  readonly manager: EntityManager;

  constructor(
    private readonly runner: QueryRunner,
    readonly afterCommit: (callback: () => void) => void,
  ) {
    super();
    this.manager = runner.manager;
  }

  /** Waits for every other transaction that locked the same name. */
  async lock(name: string): Promise<void> {
    await this.run(sql`select pg_advisory_xact_lock(hashtextextended(${name}, 0))`);
  }

  protected withRunner<Result>(work: (runner: QueryRunner) => Promise<Result>): Promise<Result> {
    return work(this.runner);
  }
}

export class Database extends Queries {
  readonly manager: EntityManager;

  constructor(
    private readonly source: DataSource,
    readonly schema: string,
  ) {
    super();
    this.manager = source.manager;
  }

  async transaction<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    const callbacks: (() => void)[] = [];
    const result = await this.withRunner((runner) =>
      runner.manager.transaction(() => work(new Transaction(runner, (callback) => callbacks.push(callback)))),
    );
    for (const callback of callbacks) callback();
    return result;
  }

  close(): Promise<void> {
    return this.source.destroy();
  }

  protected async withRunner<Result>(work: (runner: QueryRunner) => Promise<Result>): Promise<Result> {
    const runner = this.source.createQueryRunner();
    try {
      return await work(runner);
    } finally {
      await runner.release();
    }
  }
}
