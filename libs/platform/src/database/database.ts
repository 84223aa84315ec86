import { setTimeout as pause } from 'node:timers/promises';
import type { PoolClient, QueryResultRow } from 'pg';
import sql, { type Sql } from 'sql-template-tag';
import type { DataSource, EntityManager, QueryRunner } from 'typeorm';
import { patienceMs, WorkspaceBusy } from '../fairness/errand.js';
import { FairQueue } from '../fairness/fair-queue.js';
import { giveWay } from '../fairness/right-of-way.js';
import { Turns, type SetHeldUp } from '../fairness/turns.js';
import { isLockTimeout, takeLocks, tryToShare, type Locks } from './locks.js';

/** A lock that another replica holds is waited for in spells, between which the connection serves others. */
const LOCK_SPELL_MS = 250;
const BETWEEN_SPELLS_MS = 50;

export interface WorkspaceTurn extends Locks {
  workspaceId: string;
  /** Gives this kind of work a share of the connections beside the workspace's other work. */
  lane?: string;
}

/** For `prepared`. Postgres would plan the statement anew for each list whose length it could see. */
export const anyOf = (ids: string[]): Sql => sql`any(array(select unnest(${ids}::uuid[])))`;

/** Runs SQL. Values in a `sql` template always travel as parameters; JSON needs `JSON.stringify` and `::jsonb`. */
export abstract class Queries {
  abstract readonly manager: EntityManager;

  protected abstract withRunner<Result>(work: (runner: QueryRunner) => Promise<Result>): Promise<Result>;

  async rows<Row>(query: Sql): Promise<Row[]> {
    const { records } = await this.withRunner((runner) => runner.query(query.text, query.values, true));
    await giveWay();
    return records as Row[];
  }

  async first<Row>(query: Sql): Promise<Row | undefined> {
    return (await this.rows<Row>(query))[0];
  }

  /** Returns the number of rows affected. */
  async run(query: Sql): Promise<number> {
    const { affected } = await this.withRunner((runner) => runner.query(query.text, query.values, true));
    await giveWay();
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

  /** Waits only for a transaction that took the name with `lock`. */
  async lockShared(name: string): Promise<void> {
    await this.run(sql`select pg_advisory_xact_lock_shared(hashtextextended(${name}, 0))`);
  }

  protected withRunner<Result>(work: (runner: QueryRunner) => Promise<Result>): Promise<Result> {
    return work(this.runner);
  }
}

export class Database extends Queries {
  readonly manager: EntityManager;
  private readonly connections: FairQueue;
  private readonly lines = new Map<string, Turns>();

  constructor(
    private readonly source: DataSource,
    readonly schema: string,
    poolSize: number,
  ) {
    super();
    this.manager = source.manager;
    // One workspace gets half of the pool at most, and one connection is left for reads.
    const atOnce = Math.ceil(poolSize / 2);
    this.connections = new FairQueue({
      atOnce,
      spare: Math.max(1, poolSize - atOnce - 1),
      refusal: (share) => new WorkspaceBusy(share.replace(/ .*/, '')),
    });
  }

  async transaction<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    const callbacks: (() => void)[] = [];
    const result = await this.withRunner((runner) =>
      runner.manager.transaction(() => work(new Transaction(runner, (callback) => callbacks.push(callback)))),
    );
    for (const callback of callbacks) callback();
    return result;
  }

  /**
   * A transaction that holds these locks and keeps to its workspace's share of the connections. It throws
   * `WorkspaceBusy` when a wait outlasts the errand's patience.
   */
  async inTurn<Result>(turn: WorkspaceTurn, work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    const { workspaceId, lane = '' } = turn;
    const share = `${workspaceId} ${lane}`;
    const line = this.lines.get(share) ?? new Turns(() => new WorkspaceBusy(workspaceId));
    this.lines.set(share, line);
    const giveUpAt = performance.now() + patienceMs();
    try {
      return await line.run(turn, patienceMs(), (setHeldUp) =>
        this.locking(turn, { share, giveUpAt, setHeldUp }, work),
      );
    } finally {
      if (line.isEmpty && this.lines.get(share) === line) this.lines.delete(share);
    }
  }

  private async locking<Result>(
    turn: WorkspaceTurn,
    { share, giveUpAt, setHeldUp }: { share: string; giveUpAt: number; setHeldUp: SetHeldUp },
    work: (tx: Transaction) => Promise<Result>,
  ): Promise<Result> {
    const progress = { hasBegun: false };
    const attempt = () =>
      this.transaction(async (tx) => {
        await tx.run(takeLocks(turn, LOCK_SPELL_MS, patienceMs()));
        progress.hasBegun = true;
        setHeldUp(false);
        return work(tx);
      });
    for (;;) {
      try {
        return await this.connections.run(attempt, share, Math.max(1, giveUpAt - performance.now()));
      } catch (error) {
        if (!isLockTimeout(error)) throw error;
        if (progress.hasBegun || performance.now() >= giveUpAt) throw new WorkspaceBusy(turn.workspaceId);
      }
      setHeldUp((await this.first<{ is_shareable: boolean }>(tryToShare(turn)))?.is_shareable === true);
      await pause(BETWEEN_SPELLS_MS);
    }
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
