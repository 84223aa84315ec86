import { Controller } from '@nestjs/common';
import { Answers, type Asked } from '#bus';
import {
  approveCandidate,
  isProblem,
  notFound,
  parseInput,
  rejectCandidate,
  Review,
  reviewCandidates,
  type CallOutput,
  type Candidate,
  type Memory,
} from '#contracts';
import { Database } from '#platform';
import { requirePerson } from '#policy';
import { accepted, attempt, only, type Attempt } from '../batch.js';
import { Ledger, type Request } from '../ledger.js';
import { memoriesById, presentWritten } from '../memories/record.js';
import { CandidateViews } from './candidate-views.js';
import { Reviewing } from './reviewing.js';

interface Answer {
  candidate: Candidate;
  memory?: Memory;
}

@Controller()
export class ReviewController {
  constructor(
    private readonly candidates: CandidateViews,
    private readonly database: Database,
    private readonly ledger: Ledger,
    private readonly reviewing: Reviewing,
  ) {}

  @Answers(approveCandidate)
  async approve(request: Asked<typeof approveCandidate>): Promise<Answer> {
    return only(await this.review(request, [{ ...request.input, decision: 'approve' }]));
  }

  @Answers(rejectCandidate)
  async reject(request: Asked<typeof rejectCandidate>): Promise<Answer> {
    return only(await this.review(request, [{ ...request.input, decision: 'reject' }]));
  }

  @Answers(reviewCandidates)
  async reviewMany(request: Asked<typeof reviewCandidates>): Promise<CallOutput<typeof reviewCandidates>> {
    return {
      items: await this.review(
        request,
        request.input.items.map((item) => attempt(() => parseInput(Review, item))),
      ),
    };
  }

  private async review(request: Request, reviews: Attempt<Review>[]): Promise<Attempt<Answer>[]> {
    const { caller } = request;
    requirePerson(caller, 'review proposals');
    const outcomes = await this.ledger.prepareAndWrite(request, () =>
      this.reviewing.prepare(caller, reviews),
    );
    const done = accepted(outcomes);
    const candidates = await this.candidates.byId(
      caller,
      done.map(({ candidateId }) => candidateId),
    );
    const memories = await memoriesById(
      this.database,
      done.flatMap(({ memory }) => memory?.id ?? []),
    );
    return outcomes.map((outcome) =>
      attempt(() => {
        if (isProblem(outcome)) return outcome;
        const { candidateId, memory } = outcome;
        const candidate = candidates.get(candidateId);
        if (!candidate) throw notFound('proposal');
        return { candidate, memory: memory && presentWritten(caller, memory, memories.get(memory.id)) };
      }),
    );
  }
}
