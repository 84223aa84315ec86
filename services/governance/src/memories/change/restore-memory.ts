import { requirePerson } from '#policy';
import { Transactions, type RequestTo } from '../../shared/index.js';
import { HotTier, showWritten, transitionOne, writableMemory } from '../record/index.js';

export async function restoreMemory(
  transactions: Transactions,
  hotTier: HotTier,
  request: RequestTo<'restoreMemory'>,
) {
  const { caller, input } = request;
  requirePerson(caller, 'restore a memory');
  const outcome = await transactions.write(request, async (tx) => {
    const memory = await writableMemory(tx, caller, input.id, input.version);
    await hotTier.admitOrDemote(tx, memory, [], caller.sensitivities);
    return transitionOne(tx, caller, memory, 'restored');
  });
  return { status: 'restored' as const, memory: await showWritten(transactions.database, caller, outcome) };
}
