import { Module } from '@nestjs/common';
import { MemoriesModule } from '../memories/memories.module.js';
import { InboxGauge } from './inbox/inbox-gauge.js';
import { ReviewProposals } from './inbox/review-proposals.js';
import { JudgeProposals } from './judging/judge-proposals.js';
import { NeighbourJudge } from './judging/neighbour-judge.js';
import { ProposalPresenter, ProposalWriter, Quotas } from './proposals/index.js';
import { ReviewController } from './review.controller.js';
import { FileSource } from './sources/file-source.js';
import { SourceMarking } from './sources/source-marking.js';
import { CompleteCommitment } from './submit/complete-commitment.js';
import { HideOrComplete } from './submit/hide-or-complete.js';
import { Remember } from './submit/remember.js';

@Module({
  imports: [MemoriesModule],
  controllers: [ReviewController],
  providers: [
    CompleteCommitment,
    FileSource,
    SourceMarking,
    HideOrComplete,
    InboxGauge,
    JudgeProposals,
    NeighbourJudge,
    ProposalPresenter,
    ProposalWriter,
    Quotas,
    Remember,
    ReviewProposals,
  ],
  exports: [Quotas],
})
export class ReviewModule {}
