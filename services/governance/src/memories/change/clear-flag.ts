import { requirePerson } from '#policy';
import { MemoryGuard } from '#recall';
import { Transactions, type RequestTo } from '../../shared/index.js';
import { guarded, showWritten, transitionOne, writableMemory } from '../record/index.js';

export async function clearFlag(
  transactions: Transactions,
  guard: MemoryGuard,
  request: RequestTo<'clearFlag'>,
) {
  const { caller, input } = request;
  requirePerson(caller, 'clear a flag');
  const outcome = await transactions.prepareAndWrite(
    request,
    // The flag may be one that only the scan at recall finds.
    async () =>
      guarded(guard, caller, await writableMemory(transactions.database, caller, input.id, input.version)),
    async (tx, seen) => {
      // What was edited in the meantime is not the text that this person cleared.
      await writableMemory(tx, caller, input.id, seen.version);
      return transitionOne(tx, caller, seen, 'cleared');
    },
  );
  return { status: 'cleared' as const, memory: await showWritten(transactions.database, caller, outcome) };
}
