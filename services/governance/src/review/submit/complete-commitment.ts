import { Injectable } from '@nestjs/common';
import { Calls, Outbox } from '#bus';
import { findNeighbours } from '#contracts';
import { KeyedHasher } from '#platform';
import { maySee, noteDestination, reachOf, recallScopes, recallSubjectKeys } from '#policy';
import { MemoryGuard, presentMemory, receiptFor } from '#recall';
import { MemoryView } from '../../entities/index.js';
import { memoriesById, OPEN, recallableIn } from '../../memories/record/index.js';
import { orElse, Transactions, type AnswerTo, type RequestTo } from '../../shared/index.js';
import { matchCommitments, subjectOfRequest } from './commitment-match.js';
import { HideOrComplete, type HiddenOrCompleted } from './hide-or-complete.js';

const MOST_CONSIDERED = 2000;
const MOST_OFFERED = 10;

@Injectable()
export class CompleteCommitment {
  constructor(
    private readonly calls: Calls,
    private readonly guard: MemoryGuard,
    private readonly hasher: KeyedHasher,
    private readonly hideOrComplete: HideOrComplete,
    private readonly outbox: Outbox,
    private readonly transactions: Transactions,
  ) {}

  async run(request: RequestTo<'completeCommitment'>): AnswerTo<'completeCommitment'> {
    const { caller } = request;
    const outcome = await this.transactions.prepareAndWrite(
      request,
      () => this.find(request),
      async (tx, { matches, certain }): Promise<HiddenOrCompleted | { matchIds: string[] }> =>
        certain && matches[0]
          ? this.hideOrComplete.apply(tx, caller, matches[0].id, 'complete')
          : { matchIds: matches.map(({ id }) => id) },
    );
    if (!('matchIds' in outcome)) return this.hideOrComplete.present(caller, outcome);

    const rows = await memoriesById(this.transactions.database, outcome.matchIds);
    const matches = outcome.matchIds.flatMap((id) => rows.get(id) ?? []).filter((row) => maySee(caller, row));
    if (matches.length === 0) return { status: 'no_match' };
    return { status: 'ambiguous', matches: matches.map((row) => presentMemory(caller, row)) };
  }

  private async find({ caller, input }: RequestTo<'completeCommitment'>) {
    const scopes = input.scope ? [noteDestination(caller, input.scope)] : recallScopes(caller);
    const reach = reachOf(caller, scopes);
    const subjectKeys = recallSubjectKeys(this.hasher.subjectKey(caller.workspace.id, input.subject));
    const open = await this.transactions.database.manager.find(MemoryView, {
      where: { ...recallableIn(reach, subjectKeys), ...OPEN, type: 'commitment' },
      order: { seq: 'DESC' },
      take: MOST_CONSIDERED,
    });
    if (open.length === 0) return { matches: [], certain: false };

    const text = subjectOfRequest(input.query);
    const area = { scope_ids: reach.scopeIds, subject_keys: subjectKeys, sensitivities: reach.sensitivities };
    const asking = this.calls.ask(findNeighbours, {
      workspace_id: caller.workspace.id,
      probes: [{ ...area, text, types: ['commitment'] }],
      limit: 200,
      min_similarity: 0,
    });
    const { neighbours } = await orElse(asking, { neighbours: [] });
    const similarities = new Map(neighbours[0]?.map(({ memory_id, similarity }) => [memory_id, similarity]));
    const { rows } = await this.guard.screen(caller, open);
    const { matches, certain } = matchCommitments(
      text,
      rows.map((row) => ({ ...row, similarity: similarities.get(row.id) ?? 0 })),
    );
    const offered = matches.slice(0, MOST_OFFERED);
    await this.outbox.record(receiptFor(caller, 'commitment', offered));
    return { matches: offered, certain };
  }
}
