import { notFound } from '#contracts';
import { Database } from '#platform';
import type { RequestTo } from '../../shared/index.js';
import { ProposalPresenter } from '../proposals/index.js';
import { selectInbox } from './inbox.js';

export async function getProposal(
  database: Database,
  presenter: ProposalPresenter,
  request: RequestTo<'getCandidate'>,
) {
  const { caller, input } = request;
  const [shown] = await presenter.present(caller, await selectInbox(database, caller, input).getMany());
  if (!shown) throw notFound('proposal');
  return shown;
}
