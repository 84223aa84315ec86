import { Injectable } from '@nestjs/common';
import { Approval, notFound, parseInput, pick, Review, VouchError } from '#contracts';
import { asBatchOf } from '#platform';
import {
  mayReview,
  noteDestination,
  requireMaySetSensitivity,
  requirePerson,
  requireWritable,
  type Caller,
} from '#policy';
import { ProposalEntity } from '../../entities/index.js';
import { memoriesById, presentWritten, type Written } from '../../memories/record/find-memories.js';
import { named, originOf } from '../../memories/record/revisions.js';
import { transitionOne } from '../../memories/record/transitions.js';
import {
  isDueByWording,
  MemoryWriter,
  statedIn,
  type ComparedDraft,
  type Submission,
} from '../../memories/write/index.js';
import {
  accepted,
  attempt,
  mapAccepted,
  mapAcceptedInTurn,
  only,
  required,
  zip,
  type Attempt,
} from '../../shared/batch.js';
import type { AnswerTo, RequestTo } from '../../shared/calls.js';
import { claimFor, type Claim } from '../../shared/claims.js';
import type { Reader } from '../../shared/queries.js';
import { Transactions, WorkspaceTransaction, type WriteRequest } from '../../shared/transactions.js';
import { ProposalPresenter, proposedIn } from '../proposals/presenter.js';
import { aboutProposal, rejectProposals, selectProposals, type Proposal } from '../proposals/proposals.js';
import { Quotas } from '../proposals/quotas.js';
import { deleteVerdicts } from '../proposals/verdicts.js';
import { memoryTo, STATUS_AFTER } from '../submit/hide-or-complete.js';

const APPROVAL_FIELDS = Approval.omit({ id: true }).keyof().options;

interface CheckedReview {
  review: Review;
  proposal: Proposal;
  /** For an approval that adds a memory. */
  draft?: ComparedDraft;
}

/** A memory that is to be hidden or completed may have moved since that was proposed. */
function claimOf(reviews: CheckedReview[]): Claim {
  if (reviews.some(({ review, draft }) => review.decision === 'approve' && !draft)) return 'record';
  return claimFor(
    reviews.flatMap(({ draft }) => draft ?? []),
    reviews.map(({ proposal }) => proposal),
  );
}

async function waitingProposal(reader: Reader, caller: Caller, id: string): Promise<Proposal> {
  const proposal = await selectProposals(reader, caller, { id }).getOne();
  if (!proposal || !mayReview(caller, proposal)) throw notFound('proposal');
  if (proposal.status !== 'pending_review')
    throw new VouchError('conflict', `This proposal was already ${proposal.status}.`);
  return proposal;
}

/** Nothing for a review that adds no memory, and such a review may not carry an approval's fields. */
function submissionOf(caller: Caller, review: Review, proposal: Proposal): Submission | undefined {
  if (review.decision === 'reject' || proposal.content === null) {
    const stray = APPROVAL_FIELDS.find(
      (field) => review[field] !== undefined && !(field === 'scope' && review.scope === proposal.scope),
    );
    if (stray) throw new VouchError('invalid_request', `${stray}: goes only with approving a new memory.`);
    return undefined;
  }
  const { id, assistant, session_id, source_id, content } = proposal;
  // It is read again from the wording and the type that are approved.
  const due_at = isDueByWording({ ...proposal, content }) ? null : proposal.due_at;
  return {
    ...pick(proposal, ['subject', 'quick', 'confidence']),
    stated: statedIn({ ...proposal, due_at }, review),
    scope: review.scope ? noteDestination(caller, review.scope) : requireWritable(caller, proposal.scope_id),
    occurredAt: proposal.occurred_at,
    supersedes: review.supersedes,
    confidential: proposal.flags.includes('confidential'),
    provenance: { assistant, session_id, source_id, candidate_id: id, approved_by: named(caller.person) },
  };
}

function withSensitivity(caller: Caller, draft: ComparedDraft, { sensitivity }: Review): ComparedDraft {
  if (!sensitivity) return draft;
  requireMaySetSensitivity(caller, draft.sensitivity, sensitivity);
  return { ...draft, sensitivity };
}

@Injectable()
export class ReviewProposals {
  constructor(
    private readonly memories: MemoryWriter,
    private readonly presenter: ProposalPresenter,
    private readonly quotas: Quotas,
    private readonly transactions: Transactions,
  ) {}

  async one(request: RequestTo<'approveCandidate'>, decision: Review['decision']) {
    return only(await this.run(request, [{ ...request.input, decision }]));
  }

  async many(request: RequestTo<'reviewCandidates'>): AnswerTo<'reviewCandidates'> {
    const reviews = request.input.items.map((item) => attempt(() => parseInput(Review, item)));
    return { items: await asBatchOf(reviews, () => this.run(request, reviews)) };
  }

  private async run(request: WriteRequest, reviews: Attempt<Review>[]) {
    const { caller } = request;
    requirePerson(caller, 'review proposals');
    const outcomes = await this.transactions.prepareAndWrite(
      request,
      () => this.check(caller, reviews),
      (tx, checked) => this.decide(tx, caller, checked),
      (checked) => claimOf(accepted(checked)),
    );
    const proposalIds = accepted(outcomes).map(({ candidateId }) => candidateId);
    const memoryIds = accepted(outcomes).flatMap(({ memory }) => memory?.id ?? []);
    const shown = await this.presenter.byId(caller, proposalIds);
    const rows = await memoriesById(this.transactions.database, memoryIds);
    return mapAccepted(outcomes, ({ candidateId, memory }) => ({
      candidate: proposedIn(shown, candidateId).candidate,
      memory: memory && presentWritten(caller, memory, rows.get(memory.id)),
    }));
  }

  private async check(caller: Caller, reviews: Attempt<Review>[]): Promise<Attempt<CheckedReview>[]> {
    const allowed = await mapAcceptedInTurn(reviews, async (review) => {
      const proposal = await waitingProposal(this.transactions.database, caller, review.id);
      return { review, proposal, submission: submissionOf(caller, review, proposal) };
    });
    const submissions = accepted(allowed).flatMap(({ submission }) => submission ?? []);
    const drafts = zip(submissions, await this.memories.prepare(caller, submissions));
    return mapAccepted(allowed, ({ review, proposal, submission }) => ({
      review,
      proposal,
      draft: submission && withSensitivity(caller, only([required(drafts.get(submission))]), review),
    }));
  }

  private async decide(tx: WorkspaceTransaction, caller: Caller, reviews: Attempt<CheckedReview>[]) {
    const keyIds: (string | null)[] = [];
    const results = await mapAcceptedInTurn(reviews, async ({ review, draft }) => {
      // Read again in turn: of two reviews at once, the second finds it reviewed.
      const proposal = await waitingProposal(tx, caller, review.id);
      keyIds.push(proposal.key_id);
      if (review.decision === 'reject') {
        await rejectProposals(tx, { id: proposal.id });
        return { candidateId: proposal.id, memory: undefined };
      }
      const memory = draft
        ? only(await this.memories.save(tx, caller, [draft])).memory
        : await this.act(tx, caller, proposal);
      const approval = {
        reviewed_at: tx.at,
        memory_id: memory.id,
        approved_hash: draft?.content_hash ?? null,
      };
      await tx.manager.update(ProposalEntity, proposal.id, { ...approval, status: 'approved' });
      await deleteVerdicts(tx, [proposal]);
      return { candidateId: proposal.id, memory };
    });
    await this.quotas.release(tx, keyIds);
    return results;
  }

  private async act(tx: WorkspaceTransaction, caller: Caller, proposal: Proposal): Promise<Written> {
    const { action, target_memory_id } = proposal;
    if (action === 'add' || !target_memory_id) throw new Error('A proposal has neither text nor target.');
    const target = await memoryTo(action, tx, caller, target_memory_id);
    const memory = await transitionOne(tx, caller, target, STATUS_AFTER[action], originOf(proposal));
    tx.emit('candidate.approved', proposal.id, { ...aboutProposal(proposal), memory_id: memory.id });
    return memory;
  }
}
