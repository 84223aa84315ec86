import { Controller } from '@nestjs/common';
import { Answers, OnEvents } from '#bus';
import type { DomainEvent } from '#contracts';
import * as contracts from '#contracts';
import { Database } from '#platform';
import { DetectConflicts } from '../memories/conflicts/detect-conflicts.js';
import type { AnswerTo, RequestTo } from '../shared/index.js';
import { getOverview } from './inbox/get-overview.js';
import { getProposal } from './inbox/get-proposal.js';
import { listProposals } from './inbox/list-proposals.js';
import { ReviewProposals } from './inbox/review-proposals.js';
import { JudgeProposals } from './judging/judge-proposals.js';
import { ProposalPresenter, ProposalWriter } from './proposals/index.js';
import { FileSource } from './sources/file-source.js';
import { CompleteCommitment } from './submit/complete-commitment.js';
import { HideOrComplete } from './submit/hide-or-complete.js';
import { propose } from './submit/propose.js';
import { Remember } from './submit/remember.js';

@Controller()
export class ReviewController {
  constructor(
    private readonly completeCommitment: CompleteCommitment,
    private readonly database: Database,
    private readonly detectConflicts: DetectConflicts,
    private readonly fileSource: FileSource,
    private readonly hideOrComplete: HideOrComplete,
    private readonly judgeProposals: JudgeProposals,
    private readonly presenter: ProposalPresenter,
    private readonly proposals: ProposalWriter,
    private readonly remember: Remember,
    private readonly reviewProposals: ReviewProposals,
  ) {}

  @Answers(contracts.remember)
  onRemember(request: RequestTo<'remember'>): AnswerTo<'remember'> {
    return this.remember.one(request);
  }

  @Answers(contracts.rememberBatch)
  onRememberBatch(request: RequestTo<'rememberBatch'>): AnswerTo<'rememberBatch'> {
    return this.remember.many(request);
  }

  @Answers(contracts.propose)
  onPropose(request: RequestTo<'propose'>): AnswerTo<'propose'> {
    return propose(this.proposals, this.presenter, request);
  }

  @Answers(contracts.hideMemory)
  onHideMemory(request: RequestTo<'hideMemory'>): AnswerTo<'hideMemory'> {
    return this.hideOrComplete.run(request, 'hide');
  }

  @Answers(contracts.completeMemory)
  onCompleteMemory(request: RequestTo<'completeMemory'>): AnswerTo<'completeMemory'> {
    return this.hideOrComplete.run(request, 'complete');
  }

  @Answers(contracts.completeCommitment)
  onCompleteCommitment(request: RequestTo<'completeCommitment'>): AnswerTo<'completeCommitment'> {
    return this.completeCommitment.run(request);
  }

  @Answers(contracts.getCandidate)
  onGetProposal(request: RequestTo<'getCandidate'>): AnswerTo<'getCandidate'> {
    return getProposal(this.database, this.presenter, request);
  }

  @Answers(contracts.listCandidates)
  onListProposals(request: RequestTo<'listCandidates'>): AnswerTo<'listCandidates'> {
    return listProposals(this.database, this.presenter, request);
  }

  @Answers(contracts.getOverview)
  onGetOverview(request: RequestTo<'getOverview'>): AnswerTo<'getOverview'> {
    return getOverview(this.database, request);
  }

  @Answers(contracts.approveCandidate)
  onApprove(request: RequestTo<'approveCandidate'>) {
    return this.reviewProposals.one(request, 'approve');
  }

  @Answers(contracts.rejectCandidate)
  onReject(request: RequestTo<'rejectCandidate'>) {
    return this.reviewProposals.one(request, 'reject');
  }

  @Answers(contracts.reviewCandidates)
  onReview(request: RequestTo<'reviewCandidates'>): AnswerTo<'reviewCandidates'> {
    return this.reviewProposals.many(request);
  }

  @OnEvents(['source.extracted'], { batchSize: 1, concurrency: 2 })
  async onExtracted(events: DomainEvent<'source.extracted'>[]) {
    for (const event of events) await this.fileSource.run(event);
  }

  @OnEvents(['memory.proposed'], { batchSize: 20 })
  onProposed(events: DomainEvent<'memory.proposed'>[]) {
    return this.judgeProposals.afterProposing(events);
  }

  /** A service has one handler for each event, so conflicts are looked for here too. */
  @OnEvents(['memory.indexed'], { batchSize: 50 })
  async onIndexed(events: DomainEvent<'memory.indexed'>[]) {
    await this.detectConflicts.run(events);
    await this.judgeProposals.afterIndexing(events);
  }
}
