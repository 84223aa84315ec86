import { VouchError } from '#contracts';
import { noteDestination } from '#policy';
import { provenanceOf, statedIn, type Submission } from '../../memories/write/index.js';
import { only, type RequestTo } from '../../shared/index.js';
import { ProposalPresenter, ProposalWriter } from '../proposals/index.js';

function submissionOf({ caller, input }: RequestTo<'propose'>): Submission {
  const { type = input.category, category = type } = input;
  if (type !== category)
    throw new VouchError('invalid_request', 'category: is another name for type, and the two differ.');
  return {
    stated: statedIn(input, { type }),
    scope: noteDestination(caller, input.scope),
    subject: input.subject ?? null,
    confidence: input.confidence,
    evidence: [input.evidence ?? []]
      .flat()
      .map((item) => (typeof item === 'string' ? { quote: item } : item))
      .filter(({ quote }) => quote.trim()),
    provenance: provenanceOf(caller, input.session_id),
  };
}

export async function propose(
  proposals: ProposalWriter,
  presenter: ProposalPresenter,
  request: RequestTo<'propose'>,
) {
  const { candidateId, became } = only(await proposals.submit(request, [submissionOf(request)]));
  return { ...(await presenter.proposed(request.caller, candidateId)), repeat: became === 'repeat' };
}
