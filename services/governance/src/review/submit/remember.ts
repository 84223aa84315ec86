import { Injectable } from '@nestjs/common';
import { Note, parseInput, Remembered, type Memory } from '#contracts';
import { noteDestination, requirePerson, writesWithoutReview, type Caller } from '#policy';
import { memoriesById, presentWritten } from '../../memories/record/index.js';
import type { Draft } from '../../memories/write/draft-builder.js';
import { MemoryWriter, provenanceOf, statedIn, type Submission } from '../../memories/write/index.js';
import { accepted, attempt, mapAccepted, only, type Attempt } from '../../shared/batch.js';
import type { AnswerTo, RequestTo } from '../../shared/calls.js';
import { placesOf, type Claim } from '../../shared/claims.js';
import { Transactions, type WriteRequest } from '../../shared/transactions.js';
import { ProposalPresenter, ProposalWriter, proposedIn } from '../proposals/index.js';
import { parseNote } from './parse-note.js';

/** What a note supersedes may lie anywhere. */
const claimFor = (drafts: Draft[]): Claim =>
  drafts.some(({ supersedes }) => supersedes?.length) ? 'record' : { places: placesOf(drafts) };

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

/** Notes become memories for a person or a trusted key, and proposals for an ordinary key. */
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
    return { items: await this.run(request, submissions) };
  }

  private async run(
    request: WriteRequest,
    submissions: Attempt<Submission>[],
  ): Promise<Attempt<Remembered>[]> {
    return writesWithoutReview(request.caller)
      ? this.store(request, submissions)
      : this.propose(request, submissions);
  }

  private async store(request: WriteRequest, submissions: Attempt<Submission>[]) {
    const { caller } = request;
    const outcomes = await this.transactions.prepareAndWrite(
      request,
      () => this.memories.prepare(caller, submissions),
      (tx, drafts) => this.memories.save(tx, caller, drafts),
      (drafts) => claimFor(accepted(drafts)),
    );
    const ids = accepted(outcomes).map(({ memory }) => memory.id);
    const rows = await memoriesById(this.transactions.database, ids);
    return mapAccepted(outcomes, ({ status, memory: written }) => {
      const memory = presentWritten(caller, written, rows.get(written.id));
      return { status, memory, ...noticeOn(caller, memory) };
    });
  }

  private async propose(request: WriteRequest, submissions: Attempt<Submission>[]) {
    const outcomes = await this.proposals.submit(request, submissions);
    const ids = accepted(outcomes).map(({ candidateId }) => candidateId);
    const shown = await this.presenter.byId(request.caller, ids);
    return mapAccepted(outcomes, ({ candidateId }) => proposedIn(shown, candidateId));
  }
}
