import { Injectable } from '@nestjs/common';
import { Changed, Proposed, VouchError, type MemoryRow } from '#contracts';
import { Database } from '#platform';
import { writesWithoutReview, type Caller } from '#policy';
import { MemoryGuard } from '#recall';
import {
  guarded,
  showWritten,
  visibleMemory,
  writableMemory,
  type Written,
} from '../../memories/record/find-memories.js';
import { transitionOne } from '../../memories/record/transitions.js';
import { only, Transactions, WorkspaceTransaction, type Reader, type RequestTo } from '../../shared/index.js';
import { ProposalPresenter } from '../proposals/presenter.js';
import { proposalAbout, ProposalWriter, proposerOf, type Added } from '../proposals/proposal-writer.js';

type Action = 'hide' | 'complete';
export type HiddenOrCompleted =
  { status: 'hidden' | 'completed'; memory: Written } | Pick<Added, 'candidateId'>;

export const STATUS_AFTER = { hide: 'hidden', complete: 'completed' } as const;

export async function memoryTo(
  action: Action,
  tx: Reader,
  caller: Caller,
  id: string,
  seenVersion?: number,
): Promise<MemoryRow> {
  const memory = await writableMemory(tx, caller, id, seenVersion);
  if (action === 'hide') return memory;
  if (memory.type !== 'commitment') {
    const detail = `Only a commitment can be completed, and this memory's type is ${memory.type}.`;
    throw new VouchError('conflict', detail);
  }
  if (!memory.is_current) throw new VouchError('conflict', 'This commitment is hidden. Restore it first.');
  return memory;
}

/** Done for a person or a key that is trusted with the memory, and proposed for any other key. */
@Injectable()
export class HideOrComplete {
  constructor(
    private readonly database: Database,
    private readonly guard: MemoryGuard,
    private readonly presenter: ProposalPresenter,
    private readonly proposals: ProposalWriter,
    private readonly transactions: Transactions,
  ) {}

  async run(request: RequestTo<'hideMemory'>, action: Action): Promise<Changed | Proposed> {
    const { caller, input } = request;
    const outcome = await this.transactions.prepareAndWrite(
      request,
      // The answer shows the memory, so a key must not reach one that only the scan at recall flags.
      async () =>
        caller.key && guarded(this.guard, caller, await visibleMemory(this.database, caller, input.id)),
      (tx) => this.apply(tx, caller, input.id, action, input.version),
    );
    return this.present(caller, outcome);
  }

  async apply(
    tx: WorkspaceTransaction,
    caller: Caller,
    id: string,
    action: Action,
    seenVersion?: number,
  ): Promise<HiddenOrCompleted> {
    const memory = await memoryTo(action, tx, caller, id, seenVersion);
    const status = STATUS_AFTER[action];
    if (writesWithoutReview(caller, { subject: memory.subject }))
      return { status, memory: await transitionOne(tx, caller, memory, status) };
    return only(await this.proposals.save(tx, proposerOf(caller), [proposalAbout(memory, action)]));
  }

  async present(caller: Caller, outcome: HiddenOrCompleted): Promise<Changed | Proposed> {
    if ('candidateId' in outcome) return this.presenter.proposed(caller, outcome.candidateId);
    return { status: outcome.status, memory: await showWritten(this.database, caller, outcome.memory) };
  }
}
