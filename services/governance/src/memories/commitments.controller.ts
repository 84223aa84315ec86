import { Controller } from '@nestjs/common';
import { Answers, Calls, Outbox, type Asked } from '#bus';
import { completeCommitment, findNeighbours, type CallOutput } from '#contracts';
import { Database, KeyedHasher, sql } from '#platform';
import { noteDestination, reachOf, recallScopes, recallSubjectKeys, maySee } from '#policy';
import { MemoryGuard, presentMemory, recallable, receiptFor } from '#recall';
import { Ledger, type Change } from '../ledger.js';
import { orElse } from '../outages.js';
import { matchCommitments, subjectOfRequest } from './commitment-match.js';
import { findMemories, memoriesById } from './record.js';
import { Retiring, type Retired } from './retiring.js';

const MOST_CONSIDERED = 2000;
const MOST_OFFERED = 10;

@Controller()
export class CommitmentsController {
  constructor(
    private readonly calls: Calls,
    private readonly database: Database,
    private readonly guard: MemoryGuard,
    private readonly hasher: KeyedHasher,
    private readonly ledger: Ledger,
    private readonly outbox: Outbox,
    private readonly retiring: Retiring,
  ) {}

  @Answers(completeCommitment)
  async complete(request: Asked<typeof completeCommitment>): Promise<CallOutput<typeof completeCommitment>> {
    const { caller } = request;
    const outcome = await this.ledger.prepareAndWrite(request, async () => {
      const { matches, certain } = await this.find(request);
      await this.outbox.record(receiptFor(caller, 'commitment', matches));
      return async (change: Change): Promise<Retired | { matchIds: string[] }> =>
        certain && matches[0]
          ? this.retiring.apply(change, caller, matches[0].id, 'complete')
          : { matchIds: matches.map(({ id }) => id) };
    });
    if (!('matchIds' in outcome)) return this.retiring.present(caller, outcome);

    const rows = await memoriesById(this.database, outcome.matchIds);
    const matches = outcome.matchIds.flatMap((id) => rows.get(id) ?? []).filter((row) => maySee(caller, row));
    if (matches.length === 0) return { status: 'no_match' };
    return { status: 'ambiguous', matches: matches.map((row) => presentMemory(caller, row)) };
  }

  private async find({ caller, input }: Asked<typeof completeCommitment>) {
    const scopes = input.scope ? [noteDestination(caller, input.scope)] : recallScopes(caller);
    const reach = reachOf(caller, scopes);
    const subjectKeys = recallSubjectKeys(this.hasher.subjectKey(caller.workspace.id, input.subject));
    const open = await findMemories(
      this.database,
      sql`${recallable(reach, subjectKeys)} and type = 'commitment' and completed_at is null
          order by seq desc limit ${MOST_CONSIDERED}`,
    );
    if (open.length === 0) return { matches: [], certain: false };

    const text = subjectOfRequest(input.query);
    const probe = {
      text,
      scope_ids: reach.scopeIds,
      subject_keys: subjectKeys,
      sensitivities: reach.sensitivities,
    };
    const { neighbours } = await orElse(
      this.calls.ask(findNeighbours, {
        workspace_id: caller.workspace.id,
        probes: [{ ...probe, types: ['commitment'] }],
        limit: 200,
        min_similarity: 0,
      }),
      { neighbours: [] },
    );
    const similarities = new Map(neighbours[0]?.map(({ memory_id, similarity }) => [memory_id, similarity]));
    const { rows } = await this.guard.screen(caller, open);
    const { matches, certain } = matchCommitments(
      text,
      rows.map((row) => ({ ...row, similarity: similarities.get(row.id) ?? 0 })),
    );
    return { matches: matches.slice(0, MOST_OFFERED), certain };
  }
}
