import { In, Not, type FindOptionsWhere, type SelectQueryBuilder } from 'typeorm';
import { BLANK_STATEMENT, CandidateStatus, pick } from '#contracts';
import { sql } from '#platform';
import type { Caller } from '#policy';
import { ProposalEntity } from '../../entities/index.js';
import { select, WorkspaceTransaction, type Reader } from '../../shared/index.js';

export type Proposal = ProposalEntity & { status: CandidateStatus };

export const UNDECIDED = In(['pending_review', 'held']);

/** A held one is not a proposal yet, so it is never found. */
export const selectProposals = (
  reader: Reader,
  { workspace }: Caller,
  where: FindOptionsWhere<ProposalEntity>,
) =>
  select(reader, ProposalEntity, { ...where, workspace_id: workspace.id }).andWhere({
    status: Not('held'),
  }) as SelectQueryBuilder<Proposal>;

export type Announced = Pick<Proposal, 'id' | 'scope' | 'action' | 'source_id' | 'key_id'>;

/** For `returning`, where a statement's rows are to be announced. */
export const ANNOUNCED = sql`id, action, source_id, key_id, (select slug from governance.scopes where id = scope_id) as scope`;

/** What every event about a proposal says of it. */
export const aboutProposal = (proposal: Announced) => ({
  candidate_id: proposal.id,
  ...pick(proposal, ['scope', 'action', 'source_id', 'key_id']),
});

/** Rejects the waiting and held proposals that match. Their text goes, and only the keyed fingerprint stays. */
export async function rejectProposals(tx: WorkspaceTransaction, which: FindOptionsWhere<ProposalEntity>) {
  const blank = { ...BLANK_STATEMENT, content: null, content_hash: null, evidence: [], similar_ids: [] };
  const update = tx.manager
    .createQueryBuilder()
    .update(ProposalEntity, { ...blank, status: 'rejected', reviewed_at: tx.at })
    .where({ ...which, workspace_id: tx.workspace.id, status: UNDECIDED });
  const rejected = (await update.returning(ANNOUNCED.text).execute()).raw as Announced[];
  for (const proposal of rejected) tx.emit('memory.rejected', proposal.id, aboutProposal(proposal));
  return rejected;
}
