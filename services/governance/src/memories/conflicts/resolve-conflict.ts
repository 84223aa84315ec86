import { notFound, VouchError } from '#contracts';
import { reachOf, requirePerson, requireWritable } from '#policy';
import { MemoryGuard } from '#recall';
import { ConflictEntity } from '../../entities/index.js';
import { Transactions, type Reader, type RequestTo } from '../../shared/index.js';
import { originOf, saveRevisions, supersede, transition } from '../record/index.js';
import { presentConflicts, selectConflicts } from './conflicts.js';

export async function resolveConflict(
  transactions: Transactions,
  guard: MemoryGuard,
  request: RequestTo<'resolveConflict'>,
) {
  const { caller } = request;
  const { id, keep } = request.input;
  requirePerson(caller, 'settle a conflict');
  const find = (reader: Reader) => selectConflicts(reader, reachOf(caller), { id }).getMany();
  await transactions.write(request, async (tx) => {
    const [row] = await find(tx);
    if (!row) throw notFound('conflict');
    const scope = requireWritable(caller, row.scope_id).slug;
    const memory_ids = [row.leading_id, row.trailing_id];
    if (keep.some((kept) => !memory_ids.includes(kept)))
      throw new VouchError('invalid_request', "keep: may hold only the ids of this conflict's two memories.");
    if (row.status !== 'open') throw new VouchError('conflict', 'This conflict was already settled.');

    const dropped = [row.leading, row.trailing].filter((side) => !keep.includes(side.id));
    await tx.manager.update(ConflictEntity, id, { status: 'resolved', kept_both: dropped.length === 0 });
    const kept = [row.leading, row.trailing].find((side) => keep.includes(side.id));
    // The other side gave way to the kept one, so it comes back if that is retracted.
    const origin = kept && originOf(kept.provenance);
    if (kept && origin && row.kind === 'contradiction')
      await saveRevisions(tx, supersede(tx, caller, dropped, kept, origin));
    else await transition(tx, caller, dropped, 'hidden', origin);
    tx.emit('conflict.resolved', id, { conflict_id: id, scope, kind: row.kind, memory_ids, kept: keep });
  });
  const [conflict] = await presentConflicts(guard, caller, await find(transactions.database));
  if (!conflict) throw notFound('conflict');
  return conflict;
}
