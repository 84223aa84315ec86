import { VouchError } from '#contracts';
import { requirePerson } from '#policy';
import { Transactions, type RequestTo } from '../../shared/index.js';
import { aboutMemory, revise, saveRevisions, showWritten, writableMemory, written } from '../record/index.js';

/** It is recorded as an edit, so the commitment is checked against those that were made while it was done. */
export async function reopenMemory(transactions: Transactions, request: RequestTo<'reopenMemory'>) {
  const { caller, input } = request;
  requirePerson(caller, 'reopen a commitment');
  const outcome = await transactions.write(request, async (tx) => {
    const memory = await writableMemory(tx, caller, input.id, input.version);
    if (!memory.is_current) throw new VouchError('conflict', 'This memory is hidden. Restore it first.');
    if (!memory.completed_at) {
      if (memory.type === 'commitment') return written(memory);
      const detail = `Only a commitment can be reopened, and this memory's type is ${memory.type}.`;
      throw new VouchError('conflict', detail);
    }
    const revision = revise(tx, caller, memory, 'edited', { completed_at: null });
    await saveRevisions(tx, [revision]);
    tx.emit('memory.edited', memory.id, { ...aboutMemory(revision.after), fields: ['completed_at'] });
    return written(revision.after);
  });
  return { status: 'reopened' as const, memory: await showWritten(transactions.database, caller, outcome) };
}
