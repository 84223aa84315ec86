import { Injectable } from '@nestjs/common';
import { Outbox, type NewEvent } from '#bus';
import type { Actor, EventData, EventName, WorkspaceRef } from '#contracts';
import { Database, IdempotentWrites, type Idempotency, type Transaction } from '#platform';
import { actorOf, type Caller } from '#policy';
import { accepted } from './batch.js';

/** One transaction on a workspace's record, with the events that commit with it. */
export class Change {
  readonly at = new Date();
  private readonly events: NewEvent[] = [];

  constructor(
    readonly tx: Transaction,
    readonly workspace: WorkspaceRef,
    private readonly actor: Actor,
    private readonly outbox: Outbox,
  ) {}

  emit<Name extends EventName>(name: Name, targetId: string | null, data: EventData<Name>): void {
    this.events.push({ name, workspace: this.workspace, actor: this.actor, targetId, data } as NewEvent);
  }

  /** Writes the events so far. A change of any size calls this as it goes, to stay in constant memory. */
  flush(): Promise<void> {
    return this.outbox.add(this.tx, this.events.splice(0));
  }
}

type Apply<Outcome> = (change: Change) => Promise<Outcome>;

/** A write whose every item was refused does not use up its `Idempotency-Key`, so it can be tried again. */
const tookEffect = (outcome: object): boolean =>
  !Array.isArray(outcome) || accepted<object>(outcome as object[]).length > 0;

export interface Request {
  caller: Caller;
  idempotency: Idempotency | undefined;
}

/**
 * Every write to a workspace takes its turn here, so that quotas, duplicates, reviews and erasures need no locks of
 * their own. Calls to other services belong before the turn, and inside it only `change.tx` may be queried.
 */
@Injectable()
export class Ledger {
  private readonly lastInLine = new Map<string, Promise<unknown>>();

  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly idempotentWrites: IdempotentWrites,
  ) {}

  change<Outcome>(workspace: WorkspaceRef, actor: Actor, apply: Apply<Outcome>): Promise<Outcome> {
    return this.inLine(workspace.id, () =>
      this.database.transaction(async (tx) => {
        await tx.lock(workspace.id);
        const change = new Change(tx, workspace, actor, this.outbox);
        const outcome = await apply(change);
        await change.flush();
        return outcome;
      }),
    );
  }

  /** A caller's write, done once for each `Idempotency-Key`. Its outcome is kept, so it holds ids and no text. */
  write<Outcome extends object>({ caller, idempotency }: Request, apply: Apply<Outcome>): Promise<Outcome> {
    return this.change(caller.workspace, actorOf(caller), (change) =>
      this.idempotentWrites.once<Outcome>(change.tx, idempotency, () => apply(change), tookEffect),
    );
  }

  /** `write`, for one that must ask other services first. A replay skips that too. */
  async prepareAndWrite<Outcome extends object>(
    request: Request,
    prepare: () => Promise<Apply<Outcome>>,
  ): Promise<Outcome> {
    return (
      (await this.idempotentWrites.find<Outcome>(request.idempotency)) ?? this.write(request, await prepare())
    );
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
