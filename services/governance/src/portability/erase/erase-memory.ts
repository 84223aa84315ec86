import { Any } from 'typeorm';
import { sql } from '#platform';
import { requireOwner } from '#policy';
import { visibleMemory } from '../../memories/record/index.js';
import { Quotas, UNDECIDED } from '../../review/proposals/index.js';
import { cancel } from '../../review/sources/cancellations.js';
import { Transactions, type RequestTo } from '../../shared/index.js';
import { eraseMemories, eraseProposals } from './erase-rows.js';

export async function eraseMemory(
  transactions: Transactions,
  quotas: Quotas,
  request: RequestTo<'eraseMemory'>,
) {
  const { id } = request.input;
  await transactions.write(request, async (tx) => {
    const { workspace_id, subject_key } = await visibleMemory(tx, request.caller, id);
    requireOwner(request.caller, 'erase a memory');
    const wordings = await tx.raw.rows<{ content_hash: string }>(sql`
      select content_hash from governance.memory_versions where memory_id = ${id}
      union select content_hash from governance.candidates where memory_id = ${id} and content_hash is not null`);
    const hashes = wordings.map(({ content_hash }) => content_hash);
    for (const hash of hashes) await cancel(tx, 'text', hash);
    // A proposal of the same words that is still waiting would keep them, and could bring them back.
    const sameWords = { workspace_id, status: UNDECIDED, subject_key, content_hash: Any(hashes) };
    const keyIds = await eraseProposals(tx, [{ memory_id: id }, { target_memory_id: id }, sameWords]);
    await quotas.release(tx, keyIds);
    await eraseMemories(tx, sql`id = ${id}`);
  });
}
