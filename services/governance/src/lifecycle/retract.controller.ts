import { Controller } from '@nestjs/common';
import { Answers, type Asked } from '#bus';
import { notFound, retract, VouchError, type CallOutput, type MemoryRow } from '#contracts';
import { raw, sql, type Sql } from '#platform';
import { highest, requireOwner, type Caller } from '#policy';
import { KeyEntity } from '../access/entities.js';
import { Ledger, type Change } from '../ledger.js';
import { findMemories } from '../memories/record.js';
import { aboutMemory, revise, saveRevisions, type Revision, type VersionRow } from '../memories/revisions.js';
import { transition } from '../memories/transitions.js';
import { Quotas } from '../proposals/quotas.js';
import { rejectWhere } from '../proposals/rejecting.js';
import { cancel } from './cancellations.js';

const BATCH = 500;

const ORIGINS = {
  key: { column: raw('key_id'), inProvenance: raw(`provenance -> 'assistant' ->> 'id'`) },
  session: { column: raw('session_id'), inProvenance: raw(`provenance ->> 'session_id'`) },
};

function revert(change: Change, caller: Caller, memory: MemoryRow, earlier: VersionRow): Revision {
  const { memory_id, change: kind, changed_by, is_current, completed_at, tier, ...wording } = earlier;
  // Only an explicit change lowers a sensitivity.
  return revise(change, caller, memory, 'reverted', {
    ...wording,
    sensitivity: highest([memory.sensitivity, earlier.sensitivity]),
  });
}

/** A memory whose wording came from the origin goes back to its last wording from elsewhere, or is hidden. */
async function undoMemories(change: Change, caller: Caller, fromOrigin: Sql) {
  const counts = { hidden: 0, reverted: 0 };
  for (let after = 0; ;) {
    const memories = await findMemories(
      change.tx,
      sql`workspace_id = ${change.workspace.id} and seq > ${after} and ${fromOrigin} order by seq limit ${BATCH}`,
    );
    const last = memories.at(-1);
    if (!last) return counts;
    after = last.seq;

    // A wording that an earlier retraction took back is no better, so it is passed over too.
    const versions = await change.tx.rows<VersionRow>(sql`
      select distinct on (memory_id) * from governance.memory_versions version
      where memory_id = any(${memories.map(({ id }) => id)}::uuid[]) and (${fromOrigin}) is not true
        and not exists (
          select from governance.cancellations mark
          where mark.workspace_id = ${change.workspace.id} and mark.at >= version.updated_at
            and (mark.kind, mark.value) in (('key', ${ORIGINS.key.inProvenance}), ('session', ${ORIGINS.session.inProvenance})))
      order by memory_id, version desc`);
    const earlier = new Map(versions.map((version) => [version.memory_id, version]));
    const reversions = memories.flatMap((memory) => {
      const version = earlier.get(memory.id);
      return version ? [revert(change, caller, memory, version)] : [];
    });
    await saveRevisions(change, reversions);
    for (const { after: memory } of reversions)
      change.emit('memory.reverted', memory.id, aboutMemory(memory));
    const unfounded = memories.filter(({ id, is_current }) => is_current && !earlier.has(id));
    await transition(change, caller, unfounded, 'hidden');
    await change.flush();
    counts.reverted += reversions.length;
    counts.hidden += unfounded.length;
  }
}

@Controller()
export class RetractController {
  constructor(
    private readonly ledger: Ledger,
    private readonly quotas: Quotas,
  ) {}

  @Answers(retract)
  retract(request: Asked<typeof retract>): Promise<CallOutput<typeof retract>> {
    const {
      caller,
      input: { key_id = null, session_id = null },
    } = request;
    requireOwner(caller, 'retract');
    const value = key_id ?? session_id;
    if (!value || (key_id && session_id))
      throw new VouchError('invalid_request', 'key_id, session_id: send exactly one of them.');
    const kind = key_id ? 'key' : 'session';
    const { column, inProvenance } = ORIGINS[kind];

    return this.ledger.write(request, async (change) => {
      const workspace_id = change.workspace.id;
      if (key_id && !(await change.tx.manager.existsBy(KeyEntity, { id: key_id, workspace_id })))
        throw notFound('key');
      const cancellation_id = await cancel(change, kind, value);
      const cancelled = await change.tx.count(sql`
        select count(*) from ingest.published_sources
        where workspace_id = ${workspace_id} and ${column} = ${value} and status in ('queued', 'extracting')
          and not exists (select from governance.filed_sources where source_id = id)`);
      const rejected = await rejectWhere(change, sql`${column} = ${value}`);
      await this.quotas.release(
        change,
        rejected.map((candidate) => candidate.key_id),
      );
      const undone = await undoMemories(change, caller, sql`${inProvenance} = ${value}`);
      change.emit('origin.retracted', key_id ?? cancellation_id, { cancellation_id, key_id, session_id });
      return { ...undone, rejected: rejected.length, cancelled };
    });
  }
}
