import { Injectable } from '@nestjs/common';
import type { Changed, MemoryRow, Proposed } from '#contracts';
import { Database } from '#platform';
import { writesWithoutReview, type Caller } from '#policy';
import { at, only } from '../batch.js';
import type { Change } from '../ledger.js';
import { CandidateViews } from '../proposals/candidate-views.js';
import { Proposing, proposalAbout } from '../proposals/proposing.js';
import { showWritten, writableMemory, written, type Written } from './record.js';
import type { Origin } from './revisions.js';
import { requireCompletable, transition } from './transitions.js';

export type Retirement = 'hide' | 'complete';
export type Retired = { status: 'hidden' | 'completed'; memory: Written } | { candidateId: string };

export async function retire(
  change: Change,
  caller: Caller,
  memory: MemoryRow,
  action: Retirement,
  origin?: Origin,
) {
  if (action === 'complete') requireCompletable(memory);
  const status = action === 'hide' ? 'hidden' : 'completed';
  return {
    status,
    memory: written(at(await transition(change, caller, [memory], status, origin), 0)),
  } as const;
}

/** Hiding and completing: done for a person or a trusted key, proposed for an ordinary key. */
@Injectable()
export class Retiring {
  constructor(
    private readonly candidates: CandidateViews,
    private readonly database: Database,
    private readonly proposing: Proposing,
  ) {}

  async apply(change: Change, caller: Caller, id: string, action: Retirement): Promise<Retired> {
    const memory = await writableMemory(change.tx, caller, id);
    if (writesWithoutReview(caller)) return retire(change, caller, memory, action);
    if (action === 'complete') requireCompletable(memory);
    const { candidateId } = only(await this.proposing.add(change, caller, [proposalAbout(memory, action)]));
    return { candidateId };
  }

  async present(caller: Caller, outcome: Retired): Promise<Changed | Proposed> {
    if ('candidateId' in outcome) return this.candidates.proposed(caller, outcome.candidateId);
    return { status: outcome.status, memory: await showWritten(this.database, caller, outcome.memory) };
  }
}
