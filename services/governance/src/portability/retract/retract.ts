import { Injectable } from '@nestjs/common';
import { Any, IsNull, Not, Raw } from 'typeorm';
import { notFound, VouchError, type MemoryRow } from '#contracts';
import { raw, sql } from '#platform';
import { requireOwner, type Caller } from '#policy';
import { KeyEntity, MemoryView, VersionEntity } from '../../entities/index.js';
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
import { Transactions, WorkspaceTransaction, type AnswerTo, type RequestTo } from '../../shared/index.js';
import { rebuild } from './rebuild.js';

const BATCH = 500;

type Kind = 'key' | 'session';

/** Takes back all that came from one key or session, and keeps everyone else's changes. */
@Injectable()
export class Retract {
  constructor(
    private readonly hotTier: HotTier,
    private readonly quotas: Quotas,
    private readonly transactions: Transactions,
  ) {}

  run(request: RequestTo<'retract'>): AnswerTo<'retract'> {
    const { key_id = null, session_id = null } = request.input;
    requireOwner(request.caller, 'retract');
    const value = key_id ?? session_id;
    if (!value || (key_id && session_id))
      throw new VouchError('invalid_request', 'key_id, session_id: send exactly one of them.');
    const kind = key_id ? 'key' : 'session';

    return this.transactions.write(request, async (tx) => {
      const workspace_id = tx.workspace.id;
      if (key_id && !(await tx.manager.existsBy(KeyEntity, { id: key_id, workspace_id })))
        throw notFound('key');
      const cancellation_id = await cancel(tx, kind, value);
      const cancelled = await tx.raw.count(sql`
        select count(*) from ingest.published_sources
        where workspace_id = ${workspace_id} and ${raw(`${kind}_id`)} = ${value} and status in ('queued', 'extracting')
          and not exists (select from governance.filed_sources where source_id = id)`);
      const rejected = await rejectProposals(tx, { [`${kind}_id`]: value });
      await this.quotas.release(
        tx,
        rejected.map((proposal) => proposal.key_id),
      );
      const counts = await this.rebuildMemories(tx, request.caller, kind, value);
      tx.emit('origin.retracted', key_id ?? cancellation_id, { cancellation_id, key_id, session_id });
      return { ...counts, rejected: rejected.length, cancelled };
    });
  }

  private async rebuildMemories(tx: WorkspaceTransaction, caller: Caller, kind: Kind, value: string) {
    const column = `origin_${kind}_id` as const;
    const changed = `select memory_id from governance.memory_versions where ${column} = :value and not retracted`;
    const where = { workspace_id: tx.workspace.id, id: Raw((id) => `${id} in (${changed})`, { value }) };
    let reverted = 0;
    const hiddenIds: string[] = [];
    for (;;) {
      const memories = await tx.manager.find(MemoryView, { where, take: BATCH });
      if (memories.length === 0) break;
      const histories = await historiesOf(tx, memories);
      const versions = { memory_id: Any([...histories.keys()]), [column]: value, retracted: false };
      await tx.manager.update(VersionEntity, versions, { retracted: true });

      const unfounded: MemoryRow[] = [];
      const reversions: Revision[] = [];
      // A reversion follows from the retracted versions, so a later retraction passes over it with them.
      const origin = { ...NO_ORIGIN, retracted: true };
      for (const memory of memories) {
        const outcome = rebuild(
          memory,
          histories.get(memory.id) ?? [],
          (version) => version[column] === value,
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
