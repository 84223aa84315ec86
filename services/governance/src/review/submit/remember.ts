import { Injectable } from '@nestjs/common';
import { isProblem, Note, parseInput, Remembered, type Memory } from '#contracts';
import { asBatchOf } from '#platform';
import {
  isTrustedForSubjects,
  maySee,
  noteDestination,
  requirePerson,
  writesWithoutReview,
  type Caller,
} from '#policy';
import { memoriesById, presentWritten } from '../../memories/record/index.js';
import {
  MemoryWriter,
  provenanceOf,
  statedIn,
  type Kept,
  type Submission,
} from '../../memories/write/index.js';
import {
  accepted,
  attempt,
  inOneBatch,
  mapAccepted,
  only,
  required,
  type Attempt,
} from '../../shared/batch.js';
import type { AnswerTo, RequestTo } from '../../shared/calls.js';
import { claimFor } from '../../shared/claims.js';
import { Transactions, type WriteRequest } from '../../shared/transactions.js';
import { ProposalPresenter, ProposalWriter, proposedIn, proposerOf, type Added } from '../proposals/index.js';
import { parseNote } from './parse-note.js';

type Outcome = Kept | Added;

function submissionOf(caller: Caller, note: Note): Submission {
  const scope = noteDestination(caller, note.scope);
  if (note.tier && note.tier !== 'warm') requirePerson(caller, 'choose a tier');
  const parsed = parseNote(note.content);
  return {
    stated: statedIn(parsed, note, { content: parsed.content }),
    scope,
    subject: note.subject ?? null,
    quick: note.quick ?? parsed.quick,
    tier: caller.key ? undefined : note.tier,
    occurredAt: note.occurred_at ? new Date(note.occurred_at) : undefined,
    supersedes: note.supersedes,
    provenance: provenanceOf(caller, note.session_id),
  };
}

/** Without it, a note that vanishes looks lost and is sent again. */
function noticeOn(caller: Caller, { sensitivity }: Memory) {
  if (caller.sensitivities.includes(sensitivity)) return undefined;
  const cause =
    sensitivity === 'internal' ? 'is worded as confidential' : 'holds personal data or a credential';
  return {
    notice: `The note is saved, but it ${cause}, so it is ${sensitivity} and you cannot read it back. An owner or an editor can. Do not send it again.`,
  };
}

/** A note becomes a memory where its writer is trusted with it, and otherwise a proposal. */
@Injectable()
export class Remember {
  constructor(
    private readonly memories: MemoryWriter,
    private readonly presenter: ProposalPresenter,
    private readonly proposals: ProposalWriter,
    private readonly transactions: Transactions,
  ) {}

  async one(request: RequestTo<'remember'>): Promise<Remembered> {
    return only(await this.run(request, [submissionOf(request.caller, request.input)]));
  }

  async many(request: RequestTo<'rememberBatch'>): AnswerTo<'rememberBatch'> {
    const { caller, input } = request;
    const submissions = input.items.map((item) =>
      attempt(() => submissionOf(caller, parseInput(Note, item))),
    );
    return { items: await asBatchOf(submissions, () => this.run(request, submissions)) };
  }

  private async run(
    request: WriteRequest,
    submissions: Attempt<Submission>[],
  ): Promise<Attempt<Remembered>[]> {
    const { caller } = request;
    const outcomes = await this.transactions.prepareAndWrite(
      request,
      () => this.prepare(caller, accepted(submissions)),
      async (tx, { drafts, proposals }) => {
        const saved = new Map<Submission, Attempt<Outcome>>([
          ...(await inOneBatch(drafts, (all) => this.memories.save(tx, caller, all))),
          ...(await inOneBatch(proposals, (all) => this.proposals.save(tx, proposerOf(caller), all))),
        ]);
        return mapAccepted(submissions, (submission) => required(saved.get(submission)));
      },
      ({ drafts, proposals }) => claimFor(accepted([...drafts.values()]), accepted([...proposals.values()])),
    );
    return this.present(caller, outcomes);
  }

  /** Whether a note is flagged is known only once it is drafted, so one may turn into a proposal late. */
  private async prepare(caller: Caller, submissions: Submission[]) {
    const each = (some: Submission[]) => new Map(some.map((one) => [one, one]));
    const trusted = await this.trustedAmong(caller, submissions);
    const drafts = await inOneBatch(each(trusted), (all) => this.memories.prepare(caller, all));
    for (const [submission, draft] of drafts)
      if (!isProblem(draft) && !writesWithoutReview(caller, draft)) drafts.delete(submission);
    const rest = submissions.filter((submission) => !drafts.has(submission));
    return { drafts, proposals: await inOneBatch(each(rest), (all) => this.proposals.prepare(caller, all)) };
  }

  private async trustedAmong(caller: Caller, submissions: Submission[]): Promise<Submission[]> {
    const named = isTrustedForSubjects(caller)
      ? submissions.flatMap(({ supersedes = [] }) => supersedes)
      : [];
    const memories = await memoriesById(this.transactions.database, named);
    return submissions.filter(({ subject, supersedes = [] }) => {
      // One that the caller cannot see is answered like one that does not exist, when the note is saved.
      const superseded = supersedes
        .flatMap((id) => memories.get(id) ?? [])
        .filter((row) => maySee(caller, row));
      return writesWithoutReview(caller, { subject, superseded });
    });
  }

  private async present(caller: Caller, outcomes: Attempt<Outcome>[]): Promise<Attempt<Remembered>[]> {
    const memoryIds = accepted(outcomes).flatMap((one) => ('memory' in one ? one.memory.id : []));
    const candidateIds = accepted(outcomes).flatMap((one) => ('memory' in one ? [] : one.candidateId));
    const rows = await memoriesById(this.transactions.database, memoryIds);
    const candidates = candidateIds.length > 0 ? await this.presenter.byId(caller, candidateIds) : undefined;
    return mapAccepted(outcomes, (outcome): Remembered => {
      if (!('memory' in outcome)) return proposedIn(required(candidates), outcome.candidateId);
      const memory = presentWritten(caller, outcome.memory, rows.get(outcome.memory.id));
      return { status: outcome.status, memory, ...noticeOn(caller, memory) };
    });
  }
}
