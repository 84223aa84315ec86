import { Controller } from '@nestjs/common';
import { Answers, type Asked } from '#bus';
import {
  Note,
  notFound,
  parseInput,
  remember,
  rememberBatch,
  isProblem,
  type CallOutput,
  type Remembered,
} from '#contracts';
import { Database } from '#platform';
import { noteDestination, requirePerson, writesWithoutReview, type Caller } from '#policy';
import { accepted, attempt, only, together, type Attempt } from '../batch.js';
import { Ledger, type Change, type Request } from '../ledger.js';
import { memoriesById, presentWritten } from '../memories/record.js';
import { CandidateViews } from '../proposals/candidate-views.js';
import { Proposing, type Added } from '../proposals/proposing.js';
import { provenanceOf, type Submission } from './drafting.js';
import { steer } from './steering.js';
import { Writing, type Kept } from './writing.js';

function submissionOf(caller: Caller, note: Note): Submission {
  const scope = noteDestination(caller, note.scope);
  if (note.tier && note.tier !== 'warm') requirePerson(caller, 'choose a tier');
  const steered = steer(note.content);
  return {
    scope,
    subject: note.subject ?? null,
    content: steered.content,
    type: note.type ?? steered.type,
    tags: note.tags ?? steered.tags,
    quick: note.quick ?? steered.quick,
    tier: caller.key ? undefined : note.tier,
    occurredAt: note.occurred_at ? new Date(note.occurred_at) : undefined,
    provenance: provenanceOf(caller, note.session_id),
  };
}

@Controller()
export class RememberController {
  constructor(
    private readonly candidates: CandidateViews,
    private readonly database: Database,
    private readonly ledger: Ledger,
    private readonly proposing: Proposing,
    private readonly writing: Writing,
  ) {}

  @Answers(remember)
  async remember(request: Asked<typeof remember>): Promise<Remembered> {
    return only(await this.rememberAll(request, [submissionOf(request.caller, request.input)]));
  }

  @Answers(rememberBatch)
  async rememberBatch(request: Asked<typeof rememberBatch>): Promise<CallOutput<typeof rememberBatch>> {
    const submissions = request.input.items.map((item) =>
      attempt(() => submissionOf(request.caller, parseInput(Note, item))),
    );
    return { items: await this.rememberAll(request, submissions) };
  }

  private async rememberAll(
    request: Request,
    submissions: Attempt<Submission>[],
  ): Promise<Attempt<Remembered>[]> {
    const { caller } = request;
    const outcomes = await this.ledger.prepareAndWrite(request, () => this.prepare(caller, submissions));
    const done = accepted(outcomes);
    const memories = await memoriesById(
      this.database,
      done.flatMap((one) => ('memory' in one ? [one.memory.id] : [])),
    );
    const candidates = await this.candidates.byId(
      caller,
      done.flatMap((one) => ('candidateId' in one ? [one.candidateId] : [])),
    );
    return outcomes.map((outcome) =>
      attempt(() => {
        if (isProblem(outcome)) return outcome;
        if ('memory' in outcome) {
          return {
            status: outcome.status,
            memory: presentWritten(caller, outcome.memory, memories.get(outcome.memory.id)),
          };
        }
        const candidate = candidates.get(outcome.candidateId);
        if (!candidate) throw notFound('proposal');
        return { status: candidate.status, candidate };
      }),
    );
  }

  private async prepare(
    caller: Caller,
    submissions: Attempt<Submission>[],
  ): Promise<(change: Change) => Promise<Attempt<Kept | Added>[]>> {
    if (writesWithoutReview(caller)) {
      const drafts = await together(submissions, (valid) => this.writing.prepare(caller, valid));
      return (change) => together(drafts, (valid) => this.writing.keep(change, caller, valid));
    }
    const proposals = await together(submissions, (valid) => this.proposing.prepare(caller, valid));
    return (change) => together(proposals, (valid) => this.proposing.add(change, caller, valid));
  }
}
