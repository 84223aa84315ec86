import { Injectable } from '@nestjs/common';
import { Any, IsNull, Not } from 'typeorm';
import type { MemoryRow } from '#contracts';
import { sql } from '#platform';
import { requireOwner, type Caller } from '#policy';
import { MemoryView, RestatementEntity } from '../../entities/index.js';
import { historiesOf } from '../../memories/record/find-memories.js';
import { HotTier } from '../../memories/record/hot-tier.js';
import {
  aboutMemory,
  NO_ORIGIN,
  revise,
  type MemoryState,
  type Revision,
} from '../../memories/record/revisions.js';
import { saveRevisions } from '../../memories/record/save-revisions.js';
import { announceReopened, CURRENT, transition } from '../../memories/record/transitions.js';
import { Quotas, rejectProposals } from '../../review/proposals/index.js';
import { cancel } from '../../review/sources/cancellations.js';
import {
  definedIn,
  required,
  Transactions,
  WorkspaceTransaction,
  type AnswerTo,
  type RequestTo,
} from '../../shared/index.js';
import { contributionsOf, markRetracted } from './contributions.js';
import { rebuild } from './rebuild.js';
import { cancellationOf, requireOneTarget, within, type Target } from './target.js';

const BATCH = 500;

/** Takes back all that came from one key or session, and keeps everyone else's changes. */
@Injectable()
export class Retract {
  constructor(
    private readonly hotTier: HotTier,
    private readonly quotas: Quotas,
    private readonly transactions: Transactions,
  ) {}

  run(request: RequestTo<'retract'>): AnswerTo<'retract'> {
    requireOwner(request.caller, 'retract');
    const target = request.input;
    const { key_id = null, person_id, session_id = null } = target;
    const { kind, value } = cancellationOf(target);

    return this.transactions.write(request, async (tx) => {
      await requireOneTarget(tx, target);
      const cancellation_id = await cancel(tx, kind, value);
      const cancelled = await tx.raw.count(sql`
        select count(*) from ingest.published_sources
        where workspace_id = ${tx.workspace.id} and ${within(target)} and status in ('queued', 'extracting')
          and not exists (select from governance.filed_sources where source_id = id)`);
      const rejected = await rejectProposals(tx, {
        ...definedIn(target),
        ...(person_id && { key_id: IsNull() }),
      });
      await this.quotas.release(
        tx,
        rejected.map((proposal) => proposal.key_id),
      );
      const counts = await this.rebuildMemories(tx, request.caller, target);
      const data = { cancellation_id, key_id, session_id, person_id };
      tx.emit('origin.retracted', key_id ?? cancellation_id, data);
      return { ...counts, rejected: rejected.length, cancelled };
    });
  }

  private async rebuildMemories(tx: WorkspaceTransaction, caller: Caller, target: Target) {
    const touched = await contributionsOf(tx, target);
    let reverted = 0;
    const hiddenIds: string[] = [];
    while (touched.length > 0) {
      const batch = new Map(touched.splice(0, BATCH).map((one) => [one.memory_id, one]));
      const ids = Any([...batch.keys()]);
      const memories = await tx.manager.findBy(MemoryView, { id: ids });
      const histories = await historiesOf(tx, memories);
      const repeats = await tx.manager.find(RestatementEntity, {
        where: { memory_id: ids },
        order: { id: 'ASC' },
      });
      await markRetracted(tx, [...batch.values()]);

      const unfounded: MemoryRow[] = [];
      const reversions: Revision[] = [];
      // A reversion follows from the retracted versions, so a later retraction passes over it with them.
      const origin = { ...NO_ORIGIN, retracted: true };
      for (const memory of memories) {
        const { versions, restatement_ids } = required(batch.get(memory.id));
        const outcome = rebuild(
          memory,
          histories.get(memory.id) ?? [],
          (row) => ('id' in row ? restatement_ids.includes(row.id) : versions.includes(row.version)),
          repeats.filter(({ memory_id }) => memory_id === memory.id),
        );
        if (outcome === 'hide') unfounded.push(memory);
        else if (outcome) reversions.push(revise(tx, caller, memory, 'reverted', outcome, origin));
      }
      await transition(tx, caller, unfounded, 'hidden');
      await this.save(tx, reversions);
      await tx.flush();
      hiddenIds.push(...unfounded.map(({ id }) => id));
      reverted += reversions.length;
    }
    return {
      hidden: hiddenIds.length,
      reverted: reverted + (await this.reopenPredecessors(tx, caller, hiddenIds)),
    };
  }

  /** Rebuilding reopens most. These were ended in a version that names no origin, such as an imported one. */
  private async reopenPredecessors(tx: WorkspaceTransaction, caller: Caller, hiddenIds: string[]) {
    const ended = await tx.manager.findBy(MemoryView, {
      superseded_by: Any(hiddenIds),
      valid_until: Not(IsNull()),
    });
    await this.save(
      tx,
      ended.map((memory) => revise(tx, caller, memory, 'reverted', CURRENT, NO_ORIGIN)),
    );
    return ended.length;
  }

  private async save(tx: WorkspaceTransaction, reversions: Revision[]): Promise<void> {
    const hot: MemoryState[] = [];
    for (const { before, after } of reversions) {
      if (after.is_current && !before?.is_current) await this.hotTier.admitOrDemote(tx, after, hot);
      tx.emit('memory.reverted', after.id, aboutMemory(after));
    }
    announceReopened(tx, reversions);
    await saveRevisions(tx, reversions);
  }
}
