import { Controller } from '@nestjs/common';
import { Answers, type Asked } from '#bus';
import { propose, VouchError, type CallOutput } from '#contracts';
import { noteDestination } from '#policy';
import { only } from '../batch.js';
import { provenanceOf, type Submission } from '../capture/drafting.js';
import { Ledger } from '../ledger.js';
import { CandidateViews } from './candidate-views.js';
import { Proposing } from './proposing.js';

function submissionOf({ caller, input }: Asked<typeof propose>): Submission {
  const { type = input.category, category = type } = input;
  if (type !== category)
    throw new VouchError('invalid_request', 'category: is another name for type, and the two differ.');
  return {
    scope: noteDestination(caller, input.scope),
    subject: input.subject ?? null,
    content: input.content,
    type,
    confidence: input.confidence,
    evidence: [input.evidence ?? []]
      .flat()
      .map((item) => (typeof item === 'string' ? { quote: item } : item))
      .filter(({ quote }) => quote.trim()),
    provenance: provenanceOf(caller, input.session_id),
  };
}

@Controller()
export class ProposeController {
  constructor(
    private readonly candidates: CandidateViews,
    private readonly ledger: Ledger,
    private readonly proposing: Proposing,
  ) {}

  @Answers(propose)
  async propose(request: Asked<typeof propose>): Promise<CallOutput<typeof propose>> {
    const { caller } = request;
    const submission = submissionOf(request);
    const { candidateId, became } = await this.ledger.prepareAndWrite(request, async () => {
      const proposal = only(await this.proposing.prepare(caller, [submission]));
      return async (change) => only(await this.proposing.add(change, caller, [proposal]));
    });
    return { ...(await this.candidates.proposed(caller, candidateId)), repeat: became === 'repeat' };
  }
}
