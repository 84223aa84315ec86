import { Controller } from '@nestjs/common';
import { Answers, type Asked } from '#bus';
import { eraseMemory, eraseSubject, type CallOutput, type MemoryRow } from '#contracts';
import { KeyedHasher, sql, type Sql } from '#platform';
import { requireOwner } from '#policy';
import { Ledger, type Change } from '../ledger.js';
import { visibleMemory } from '../memories/record.js';
import { aboutMemory } from '../memories/revisions.js';
import { Quotas } from '../proposals/quotas.js';
import { cancel } from './cancellations.js';

const BATCH = 1000;

type Erased = Pick<MemoryRow, 'id' | 'seq' | 'scope' | 'version'>;

/** Versions and conflicts go with their memory; the events make embedding and search drop theirs. */
async function eraseMemories(change: Change, which: Sql): Promise<{ memories: number; versions: number }> {
  const counts = { memories: 0, versions: 0 };
  for (;;) {
    const erased = await change.tx.rows<Erased>(sql`
      delete from governance.memories where id = any(array(select id from governance.memories where ${which} limit ${BATCH}))
      returning id, seq, version, (select slug from governance.scopes where id = scope_id) as scope`);
    if (erased.length === 0) return counts;
    await change.tx.run(
      sql`delete from governance.terms where memory_seq = any(${erased.map(({ seq }) => seq)}::bigint[])`,
    );
    for (const memory of erased) {
      change.emit('memory.erased', memory.id, aboutMemory(memory));
      counts.memories++;
      counts.versions += memory.version;
    }
    await change.flush();
  }
}

@Controller()
export class EraseController {
  constructor(
    private readonly hasher: KeyedHasher,
    private readonly ledger: Ledger,
    private readonly quotas: Quotas,
  ) {}

  @Answers(eraseMemory)
  async eraseMemory(request: Asked<typeof eraseMemory>): Promise<void> {
    const {
      caller,
      input: { id },
    } = request;
    await this.ledger.write(request, async (change) => {
      const memory = await visibleMemory(change.tx, caller, id);
      requireOwner(caller, 'erase a memory');
      const wordings = await change.tx.rows<{ content_hash: string }>(sql`
        select content_hash from governance.memory_versions where memory_id = ${id}
        union select content_hash from governance.candidates where memory_id = ${id} and content_hash is not null`);
      const hashes = wordings.map(({ content_hash }) => content_hash);
      for (const hash of hashes) await cancel(change, 'text', hash);
      // A proposal of the same words that is still waiting would keep them, and could bring them back.
      await this.eraseCandidates(
        change,
        sql`memory_id = ${id} or target_memory_id = ${id}
            or (workspace_id = ${change.workspace.id} and status in ('pending_review', 'held')
                and subject_key = ${memory.subject_key} and content_hash = any(${hashes}))`,
      );
      return eraseMemories(change, sql`id = ${id}`);
    });
  }

  @Answers(eraseSubject)
  eraseSubject(request: Asked<typeof eraseSubject>): Promise<CallOutput<typeof eraseSubject>> {
    const { caller, input } = request;
    requireOwner(caller, 'erase a subject');
    const subjectKey = this.hasher.subjectKey(caller.workspace.id, input.subject);
    const ofSubject = sql`workspace_id = ${caller.workspace.id} and subject_key = ${subjectKey}`;
    return this.ledger.write(request, async (change) => {
      const cancellation_id = await cancel(change, 'subject', subjectKey);
      const sources = await change.tx.count(
        sql`select count(*) from ingest.published_sources where ${ofSubject}`,
      );
      const candidates = await this.eraseCandidates(change, ofSubject);
      const { memories, versions } = await eraseMemories(change, ofSubject);
      change.emit('subject.erased', cancellation_id, { cancellation_id, memories, candidates });
      return { memories, versions, candidates, sources };
    });
  }

  private async eraseCandidates(change: Change, which: Sql): Promise<number> {
    const byKey = await change.tx.rows<{ key_id: string | null; count: number }>(sql`
      with erased as (delete from governance.candidates where ${which} returning key_id)
      select key_id, count(*) from erased group by key_id`);
    await this.quotas.release(
      change,
      byKey.map(({ key_id }) => key_id),
    );
    return byKey.reduce((total, { count }) => total + count, 0);
  }
}
