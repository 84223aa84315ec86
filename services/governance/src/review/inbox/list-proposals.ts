import { In } from 'typeorm';
import { Candidate } from '#contracts';
import { Database, toPage } from '#platform';
import { listingScopes } from '#policy';
import { oneOf, pageBy, zip, type RequestTo } from '../../shared/index.js';
import { ProposalPresenter } from '../proposals/index.js';
import { selectInbox } from './inbox.js';

const SCANNED_AT_ONCE = 500;

/** Only a waiting proposal is ever shown as known, and only with a verdict or a memory in the same words. */
const MAY_BE_KNOWN = `item.status = 'pending_review' and (
  (select true from governance.verdicts where candidate_id = item.id and verdict in ('duplicate', 'known') limit 1)
  or (select true from governance.memories
      where workspace_id = item.workspace_id and content_hash = item.content_hash limit 1))`;

export async function listProposals(
  database: Database,
  presenter: ProposalPresenter,
  request: RequestTo<'listCandidates'>,
) {
  const { caller, input } = request;
  const where = {
    status: oneOf(input.status ?? (caller.key ? undefined : ['pending_review'])),
    session_id: oneOf(input.session_id),
    source_id: oneOf(input.source_id),
    scope_id: input.scope?.length ? In(listingScopes(caller, input.scope).map(({ id }) => id)) : undefined,
    key_id: oneOf(input.key_id),
    type: oneOf(input.type),
  };

  const selection = () => {
    const inbox = selectInbox(database, caller, where);
    return input.already_known ? inbox.andWhere(MAY_BE_KNOWN) : inbox;
  };

  // Whether a proposal is already known depends on who looks, so that filter is applied to what they are shown.
  const limit = input.already_known === undefined ? input.limit + 1 : SCANNED_AT_ONCE;
  const found: { seq: number; shown: Candidate }[] = [];
  let { cursor } = input;
  do {
    const page = await pageBy('seq', 'DESC', { cursor, limit }, selection());
    for (const [{ seq }, shown] of zip(page.items, await presenter.present(caller, page.items))) {
      const isKnown = Boolean(shown?.already_known.length);
      if (shown && (input.already_known ?? isKnown) === isKnown) found.push({ seq, shown });
    }
    cursor = page.next_cursor ?? undefined;
  } while (cursor && found.length <= input.limit);
  const { items, next_cursor } = toPage(found, input.limit, ({ seq }) => seq);
  return { items: items.map(({ shown }) => shown), next_cursor };
}
