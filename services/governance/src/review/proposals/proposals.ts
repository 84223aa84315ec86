import { In, Not, type FindOptionsWhere, type SelectQueryBuilder } from 'typeorm';
import { BLANK_STATEMENT, CandidateStatus, pick, type MemoryRow } from '#contracts';
import { sql } from '#platform';
import { knownScopes, recallSubjectKeys, type Caller, type ReadableScope } from '#policy';
import { ProposalEntity } from '../../entities/index.js';
import { isOpen } from '../../memories/record/index.js';
import type { Area } from '../../memories/write/index.js';
import { select, WorkspaceTransaction, type Reader } from '../../shared/index.js';
import { deleteVerdicts } from './verdicts.js';

export type Proposal = ProposalEntity & { status: CandidateStatus };

export const UNDECIDED = In(['pending_review', 'held']);

export const WAITING_TEXT = { status: 'pending_review', action: 'add' } as const;

export interface Placed {
  scope: Pick<ReadableScope, 'id' | 'kind'>;
  subject_key: string;
}

/** Where the memories are that a proposal may repeat or replace. */
export const whereKnown = (caller: Caller, { scope, subject_key }: Placed): Area => ({
  scope_ids: knownScopes(caller, scope).map(({ id }) => id),
  subject_keys: recallSubjectKeys(subject_key),
});

export const holdsWithin = (area: Area, memory: MemoryRow): boolean =>
  isOpen(memory) &&
  area.scope_ids.includes(memory.scope_id) &&
  area.subject_keys.includes(memory.subject_key);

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
  await deleteVerdicts(tx, rejected);
  for (const proposal of rejected) tx.emit('memory.rejected', proposal.id, aboutProposal(proposal));
  return rejected;
}
