import type { FindOptionsWhere } from 'typeorm';
import type { MemoryRow } from '#contracts';
import { raw, sql, type Sql } from '#platform';
import { ProposalEntity } from '../../entities/index.js';
import { aboutMemory } from '../../memories/record/index.js';
import { WorkspaceTransaction } from '../../shared/index.js';

const BATCH = 200;

type Erased = Pick<MemoryRow, 'id' | 'seq' | 'scope' | 'version' | 'superseded_by'>;

/** What an erased memory superseded stays ended, and links to the next memory of its timeline that is left. */
async function relinkPredecessors(tx: WorkspaceTransaction, erased: Erased[]): Promise<void> {
  const successors = new Map(erased.map(({ id, superseded_by }) => [id, superseded_by]));
  const nextLeft = (id: string) => {
    let next: string | null = id;
    // Bounded, since an import may have brought a circle.
    for (let step = 0; next && successors.has(next); step++)
      next = step < erased.length ? (successors.get(next) ?? null) : null;
    return next;
  };
  const ids = [...successors.keys()];
  for (const table of ['memories', 'memory_versions'])
    await tx.raw.run(sql`
      update governance.${raw(table)} set superseded_by = link.next_id
      from unnest(${ids}::uuid[], ${ids.map(nextLeft)}::uuid[]) link (erased_id, next_id)
      where superseded_by = link.erased_id`);
}

/** Versions and conflicts go with their memory; the events make embedding and search drop theirs. */
export async function eraseMemories(
  tx: WorkspaceTransaction,
  which: Sql,
): Promise<{ memories: number; versions: number }> {
  const counts = { memories: 0, versions: 0 };
  for (;;) {
    const erased = await tx.raw.rows<Erased>(sql`
      delete from governance.memories where id = any(array(select id from governance.memories where ${which} limit ${BATCH}))
      returning id, seq, version, superseded_by, (select slug from governance.scopes where id = scope_id) as scope`);
    if (erased.length === 0) return counts;
    await tx.raw.run(
      sql`delete from governance.terms where memory_seq = any(${erased.map(({ seq }) => seq)}::bigint[])`,
    );
    await relinkPredecessors(tx, erased);
    for (const memory of erased) {
      tx.emit('memory.erased', memory.id, aboutMemory(memory));
      counts.memories++;
      counts.versions += memory.version;
    }
    await tx.flush();
  }
}

/** Returns the key of each, whose held proposals may now move up. */
export async function eraseProposals(tx: WorkspaceTransaction, which: FindOptionsWhere<ProposalEntity>[]) {
  const deletion = tx.manager.createQueryBuilder().delete().from(ProposalEntity).where(which);
  const erased = (await deletion.returning('key_id').execute()).raw as Pick<ProposalEntity, 'key_id'>[];
  return erased.map(({ key_id }) => key_id);
}
