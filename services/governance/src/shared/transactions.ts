import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { Outbox, type NewEvent } from '#bus';
import { Actor, type EventData, type EventName, type WorkspaceRef } from '#contracts';
import { Callers, Database, IdempotentWrites, sql, Transaction, type Idempotency } from '#platform';
import { actorOf, requireNotCancelled, type Caller, type Cancellable, type Cancellation } from '#policy';
import { accepted } from './batch.js';

/** One transaction on a workspace's record, with the events that commit with it. */
export class WorkspaceTransaction {
  readonly at = new Date();
  readonly manager: EntityManager;
  private readonly events: NewEvent[] = [];
  private overtaking: Cancellation[] = [];

  constructor(
    readonly raw: Transaction,
    readonly workspace: WorkspaceRef,
    private readonly actor: Actor,
    private readonly outbox: Outbox,
  ) {
    this.manager = raw.manager;
  }

  emit<Name extends EventName>(name: Name, targetId: string | null, data: EventData<Name>): void {
    this.events.push({ name, workspace: this.workspace, actor: this.actor, targetId, data } as NewEvent);
  }

  /** Reads the erasures and retractions that committed while the caller's request was under way. */
  async catchUpWith({ beganAt, person, key }: Caller): Promise<void> {
    this.overtaking = await this.raw.prepared<Cancellation>(
      'cancelled-since',
      sql`select kind, value, scope_ids from governance.cancellations where workspace_id = ${this.workspace.id} and at >= ${beganAt}`,
    );
    this.requireNotOvertaken({ person_id: person.id, key_id: key?.id ?? null });
  }

  /** Whatever stores new text asks this first, for each item. */
  requireNotOvertaken(write: Cancellable): void {
    requireNotCancelled(this.overtaking, write);
  }

  /** Writes the events so far. A change of any size calls this as it goes, to stay in constant memory. */
  flush(): Promise<void> {
    return this.outbox.add(this.raw, this.events.splice(0));
  }
}

type Work<Outcome> = (tx: WorkspaceTransaction) => Promise<Outcome>;

/** A write whose every item was refused does not use up its `Idempotency-Key`, so it can be tried again. */
const tookEffect = (outcome: object): boolean =>
  !Array.isArray(outcome) || accepted<object>(outcome as object[]).length > 0;

export interface WriteRequest {
  caller: Caller;
  idempotency?: Idempotency;
}

/**
 * Every write to a workspace takes its turn here, so that quotas, duplicates, reviews and erasures need no locks of
 * their own. Calls to other services belong before the turn, and inside it only the transaction may be queried.
 */
@Injectable()
export class Transactions {
  private readonly lastInLine = new Map<string, Promise<unknown>>();

  constructor(
    readonly database: Database,
    private readonly outbox: Outbox,
    private readonly idempotentWrites: IdempotentWrites,
    private readonly callers: Callers,
  ) {}

  run<Outcome>(workspace: WorkspaceRef, actor: Actor, work: Work<Outcome>): Promise<Outcome> {
    return this.inLine(workspace.id, () =>
      this.database.transaction(async (raw) => {
        await raw.lock(workspace.id);
        const tx = new WorkspaceTransaction(raw, workspace, actor, this.outbox);
        const outcome = await work(tx);
        await tx.flush();
        return outcome;
      }),
    );
  }

  /** A caller's write, done once for each `Idempotency-Key`. Its outcome is stored: ids under released names, no text. */
  write<Outcome>({ caller, idempotency }: WriteRequest, work: Work<Outcome>): Promise<Outcome> {
    return this.run(caller.workspace, actorOf(caller), async (tx) => {
      const lapse = await this.callers.lapseOf(caller, tx.raw);
      if (lapse) throw lapse;
      await tx.catchUpWith(caller);
      return this.idempotentWrites.once(tx.raw, idempotency, async () => (await work(tx)) ?? {}, tookEffect);
    }) as Promise<Outcome>;
  }

  /** `write`, for one that must ask other services first. A repeated request skips that too. */
  async prepareAndWrite<Prepared, Outcome>(
    request: WriteRequest,
    prepare: () => Promise<Prepared>,
    work: (tx: WorkspaceTransaction, prepared: Prepared) => Promise<Outcome>,
  ): Promise<Outcome> {
    const earlier = await this.idempotentWrites.find<Outcome>(request.idempotency);
    if (earlier) return earlier;
    const prepared = await prepare();
    return this.write(request, (tx) => work(tx, prepared));
  }

  /** Waiting here and not in Postgres keeps one busy workspace from holding every connection. */
  private async inLine<Result>(workspaceId: string, work: () => Promise<Result>): Promise<Result> {
    const turn = (this.lastInLine.get(workspaceId) ?? Promise.resolve()).then(work, work);
    this.lastInLine.set(workspaceId, turn);
    try {
      return await turn;
    } finally {
      if (this.lastInLine.get(workspaceId) === turn) this.lastInLine.delete(workspaceId);
    }
  }
}
