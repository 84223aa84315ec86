import { Injectable } from '@nestjs/common';
import type { EntityManager } from 'typeorm';
import { Outbox, type NewEvent } from '#bus';
import { Actor, VouchError, type EventData, type EventName, type WorkspaceRef } from '#contracts';
import {
  Callers,
  Database,
  FairQueue,
  IdempotentWrites,
  overloaded,
  sql,
  Transaction,
  type Idempotency,
} from '#platform';
import { actorOf, requireNotCancelled, type Caller, type Cancellable, type Cancellation } from '#policy';
import { accepted } from './batch.js';
import { commitLock, locksFor, type Claim } from './claims.js';
import { queueDeliveries } from './queue-deliveries.js';

/** One transaction on a workspace's record, with the events that commit with it. */
export class WorkspaceTransaction {
  readonly at = new Date();
  readonly manager: EntityManager;
  private readonly events: NewEvent[] = [];
  /** How many events of each name there were, for webhooks' digests. */
  private readonly counts: Record<string, number> = {};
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
    this.counts[name] = (this.counts[name] ?? 0) + 1;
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
    return this.writeEvents({});
  }

  /** A digest is one row for all of a workspace's writes, so it is touched only at the end. */
  finish(): Promise<void> {
    return this.writeEvents(this.counts);
  }

  private async writeEvents(digest: Record<string, number>): Promise<void> {
    const events = this.events.splice(0);
    await this.outbox.add(this.raw, events);
    await queueDeliveries(this.raw, this.workspace.id, events, digest);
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

/** The caller lost some access while their write was under way, and nothing of it was kept. */
export class AccessLapsed extends VouchError {}

/**
 * Every write to a workspace takes its turn here, among those whose claims overlap with its own. Calls to other
 * services belong before the turn, and inside it only the transaction may be queried.
 */
@Injectable()
export class Transactions {
  private readonly preparing = new FairQueue({
    atOnce: 32,
    spare: 2,
    adapts: true,
    refusal: () => overloaded('governance'),
  });

  constructor(
    readonly database: Database,
    private readonly outbox: Outbox,
    private readonly idempotentWrites: IdempotentWrites,
    private readonly callers: Callers,
  ) {}

  /** With a `caller`, it commits only if they still have the access that they began with. */
  run<Outcome>(
    workspace: WorkspaceRef,
    actor: Actor,
    work: Work<Outcome>,
    claim: Claim = 'record',
    caller?: Caller,
  ): Promise<Outcome> {
    const changesAccess = claim === 'access';
    const turn = {
      workspaceId: workspace.id,
      lane: changesAccess ? claim : '',
      ...locksFor(workspace.id, claim),
    };
    return this.database.inTurn(turn, async (raw) => {
      // Changes of access take turns, so for them an early look holds. It must be early: some end their own caller's.
      if (caller && changesAccess) await this.requireAccess(raw, caller);
      const tx = new WorkspaceTransaction(raw, workspace, actor, this.outbox);
      const outcome = await work(tx);
      await tx.finish();
      // Either a write commits before a revocation does, or it sees it. So a revocation waits only for commits.
      if (changesAccess) await raw.lock(commitLock(workspace.id));
      else if (caller) {
        await raw.lockShared(commitLock(workspace.id));
        await this.requireAccess(raw, caller);
      }
      return outcome;
    });
  }

  /** A caller's write, done once for each `Idempotency-Key`. Its outcome is stored: ids under released names, no text. */
  write<Outcome>(
    { caller, idempotency }: WriteRequest,
    work: Work<Outcome>,
    claim?: Claim,
  ): Promise<Outcome> {
    const once = async (tx: WorkspaceTransaction) => {
      await tx.catchUpWith(caller);
      return this.idempotentWrites.once(tx.raw, idempotency, async () => (await work(tx)) ?? {}, tookEffect);
    };
    return this.run(caller.workspace, actorOf(caller), once, claim, caller) as Promise<Outcome>;
  }

  /** `write`, for one that must ask other services first. A repeated request skips that too. */
  async prepareAndWrite<Prepared, Outcome>(
    request: WriteRequest,
    prepare: () => Promise<Prepared>,
    work: (tx: WorkspaceTransaction, prepared: Prepared) => Promise<Outcome>,
    claimOf?: (prepared: Prepared) => Claim,
  ): Promise<Outcome> {
    const earlier = await this.idempotentWrites.find<Outcome>(request.idempotency);
    if (earlier) return earlier;
    const prepared = await this.preparing.run(prepare);
    return this.write(request, (tx) => work(tx, prepared), claimOf?.(prepared));
  }

  private async requireAccess(tx: Transaction, caller: Caller): Promise<void> {
    const lapse = await this.callers.lapseOf(caller, tx);
    if (lapse) throw new AccessLapsed(lapse.code, lapse.message);
  }
}
