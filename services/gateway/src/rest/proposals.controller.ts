import { Controller, Get, Post, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import {
  approveCandidate,
  getCandidate,
  getOverview,
  listCandidates,
  propose,
  rejectCandidate,
  Review,
  reviewCandidates,
} from '#contracts';
import { API_ROOT, Operation } from './operation.js';
import { RestRelay } from './rest-relay.js';
import { withStatus } from './statuses.js';

@Controller(API_ROOT)
export class ProposalsController {
  constructor(private readonly relay: RestRelay) {}

  @Post('memory-candidates')
  @Operation(propose, 'Propose a memory', {
    answers: [
      [202, 'Waiting for review.'],
      [200, 'A repeat: the first proposal and its status.'],
    ],
    example: {
      content: 'Dana prefers weekly reports as PDF.',
      type: 'preference',
      evidence: 'Just send me a PDF once a week.',
    },
  })
  async propose(@Req() request: FastifyRequest, @Res({ passthrough: true }) reply: FastifyReply) {
    return withStatus(reply, await this.relay.ask(propose, request));
  }

  @Get('memory-candidates')
  @Operation(listCandidates, "List a person's inbox, or a key's own proposals")
  listCandidates(@Req() request: FastifyRequest) {
    return this.relay.ask(listCandidates, request);
  }

  @Get('memory-candidates/:id')
  @Operation(getCandidate, 'Read a proposal')
  getCandidate(@Req() request: FastifyRequest) {
    return this.relay.ask(getCandidate, request);
  }

  @Post('memory-candidates/:id/approve')
  @Operation(approveCandidate, 'Approve a proposal', {
    description: 'For people only. Of two reviews at once, one gets `conflict`.',
    example: { scope: 'general' },
  })
  approveCandidate(@Req() request: FastifyRequest) {
    return this.relay.ask(approveCandidate, request);
  }

  @Post('memory-candidates/:id/reject')
  @Operation(rejectCandidate, 'Reject a proposal and erase its text')
  rejectCandidate(@Req() request: FastifyRequest) {
    return this.relay.ask(rejectCandidate, request);
  }

  @Post('memory-candidates/review')
  @Operation(reviewCandidates, 'Review up to 100 proposals', {
    answers: [[200, 'One answer or problem for each item, in order.']],
    item: Review,
    example: { items: [{ id: '0195f3a2-7c1e-7d40-9b55-3f6a1c2d8e01', decision: 'approve' }] },
  })
  reviewCandidates(@Req() request: FastifyRequest) {
    return this.relay.ask(reviewCandidates, request);
  }

  @Get('overview')
  @Operation(getOverview, 'Count proposals by day and by assistant')
  getOverview(@Req() request: FastifyRequest) {
    return this.relay.ask(getOverview, request);
  }
}
