import { Injectable } from '@nestjs/common';
import { Any } from 'typeorm';
import { v7 as uuid } from 'uuid';
import { BLANK_STATEMENT, pick, STATEMENT_FIELDS, type MemoryRow } from '#contracts';
import { Callers, KeyedHasher } from '#platform';
import type { Caller } from '#policy';
import { ProposalEntity } from '../../entities/index.js';
import { isOpen } from '../../memories/record/index.js';
import { DraftBuilder } from '../../memories/write/draft-builder.js';
import { SimilarMemories, type ComparedDraft } from '../../memories/write/similar-memories.js';
import type { Submission } from '../../memories/write/submission.js';
import { combine, logFlags } from '../../memories/write/text-checker.js';
import { accepted, mapAccepted, type Attempt } from '../../shared/batch.js';
import { insertAll, type Reader } from '../../shared/queries.js';
import { Transactions, WorkspaceTransaction, type WriteRequest } from '../../shared/transactions.js';
import { aboutProposal, whereKnown } from './proposals.js';
import { Quotas } from './quotas.js';
import { saveVerdicts, verdictOn } from './verdicts.js';

/** `candidateId` is the name under which outcomes are stored with an `Idempotency-Key`. */
export interface Added {
  candidateId: string;
  became: 'waiting' | 'held' | 'repeat';
}

type NewProposal = Omit<ReturnType<typeof proposalOf>, keyof Aim> & Aim;
type Aim = Pick<ProposalEntity, 'action' | 'target_memory_id' | 'content' | 'content_hash'>;
type Claim = Omit<Aim, 'content'> & Pick<ProposalEntity, 'scope_id' | 'subject_key'>;
type Proposer = Pick<ProposalEntity, 'person_id' | 'key_id'>;

export const proposerOf = ({ person, key }: Caller): Proposer => ({
  person_id: person.id,
  key_id: key?.id ?? null,
});

export const duplicatesOf = ({ similar }: ComparedDraft) =>
  similar.filter(({ duplicate }) => duplicate).map(({ memory }) => verdictOn(memory, 'duplicate'));

export const proposalOf = (draft: ComparedDraft, verdicts = duplicatesOf(draft)) => ({
  ...pick(draft, [...STATEMENT_FIELDS, 'content_hash', 'confidence', 'quick', 'subject', 'subject_key']),
  ...pick(draft.provenance, ['session_id', 'source_id']),
  // Reviewers see the evidence, so it counts towards who may review.
  ...combine([draft, draft.evidenceMarks]),
  action: 'add' as const,
  target_memory_id: null,
  evidence: draft.evidence ?? [],
  scope_id: draft.scope.id,
  scope: draft.scope.slug,
  similar_ids: duplicatesOf(draft).map(({ memory_id }) => memory_id),
  verdicts,
  occurred_at: draft.occurredAt ?? new Date(),
});

export const proposalAbout = (memory: MemoryRow, action: 'hide' | 'complete') => ({
  ...BLANK_STATEMENT,
  ...pick(memory, ['type', 'scope_id', 'scope', 'subject', 'subject_key', 'sensitivity']),
  ...{ content: null, content_hash: null, session_id: null, source_id: null },
  ...{ evidence: [], flags: [], similar_ids: [], verdicts: [], confidence: 1, quick: false },
  action,
  target_memory_id: memory.id,
  occurred_at: new Date(),
});

/** An approved proposal counts against a repeat only while its effect lasts. */
function stands({ status, action, memory, approved_hash }: ProposalEntity): boolean {
  if (status !== 'approved') return true;
  if (!memory) return false;
  if (action === 'add') return isOpen(memory) && memory.content_hash === approved_hash;
  return action === 'hide' ? !memory.is_current : memory.completed_at !== null;
}

@Injectable()
export class ProposalWriter {
  constructor(
    private readonly callers: Callers,
    private readonly drafts: DraftBuilder,
    private readonly hasher: KeyedHasher,
    private readonly quotas: Quotas,
    private readonly similar: SimilarMemories,
    private readonly transactions: Transactions,
  ) {}

  submit(request: WriteRequest, submissions: Attempt<Submission>[]): Promise<Attempt<Added>[]> {
    return this.transactions.prepareAndWrite(
      request,
      () => this.prepare(request.caller, submissions),
      (tx, proposals) => this.save(tx, proposerOf(request.caller), proposals),
      (proposals) => ({ places: accepted(proposals) }),
    );
  }

  /** The part that asks other services, before the transaction. */
  async prepare(caller: Caller, submissions: Attempt<Submission>[]): Promise<Attempt<NewProposal>[]> {
    const drafts = await this.drafts.build(
      caller,
      await this.refuseOverQuota(caller, submissions),
      'proposal',
    );
    // "Already known" is for the reviewer, so it looks as far as the person can see, not only the key.
    const person = (await this.callers.find(caller.person.id)) ?? caller;
    const compared = await this.similar.compare(person, drafts, (draft) => whereKnown(person, draft));
    return mapAccepted(compared, (draft) => proposalOf(draft));
  }

  /** What has no room even now is refused before any model works on it. A repeat needs no room. */
  private async refuseOverQuota({ key, person, workspace }: Caller, submissions: Attempt<Submission>[]) {
    if (!key) return submissions;
    const { database } = this.transactions;
    const waiting = await this.quotas.waitingOf(database, key.id);
    const refusalOf = ({ provenance }: Submission) => this.quotas.refusal(waiting, provenance.session_id);
    if (!accepted(submissions).some(refusalOf)) return submissions;
    const claims = mapAccepted(submissions, (submission) => ({
      submission,
      fingerprint: this.fingerprintOf(person.id, {
        action: 'add',
        scope_id: submission.scope.id,
        subject_key: this.hasher.subjectKey(workspace.id, submission.subject),
        content_hash: this.drafts.contentHash(workspace.id, submission.stated.content),
        target_memory_id: null,
      }),
    }));
    const earlier = await this.standing(database, accepted(claims));
    return mapAccepted(claims, ({ submission, fingerprint }) => {
      const refusal = refusalOf(submission);
      if (refusal && (earlier.get(fingerprint)?.status ?? 'held') === 'held') throw refusal;
      return submission;
    });
  }

  private fingerprintOf(personId: string, claim: Claim): string {
    const { action, scope_id, subject_key, content_hash, target_memory_id } = claim;
    return this.hasher.hash(
      'proposal',
      action,
      personId,
      scope_id,
      subject_key,
      content_hash ?? target_memory_id,
    );
  }

  /** Past a quota, an extracted proposal is held and a direct one is refused. */
  async save(tx: WorkspaceTransaction, proposer: Proposer, proposals: Attempt<NewProposal>[]) {
    const rows = mapAccepted(proposals, (proposal) => {
      tx.requireNotOvertaken({ ...proposal, ...proposer });
      const fingerprint = this.fingerprintOf(proposer.person_id, proposal);
      return { ...proposal, ...proposer, id: uuid(), workspace_id: tx.workspace.id, fingerprint };
    });
    if (proposer.key_id) await this.quotas.lock(tx, proposer.key_id);
    const earlier = await this.standing(tx, accepted(rows));
    const waiting = proposer.key_id ? await this.quotas.waitingOf(tx, proposer.key_id) : undefined;
    const fresh: (NewProposal & Pick<ProposalEntity, 'id' | 'status' | 'awaits_catch_up'>)[] = [];
    const overtaken: string[] = [];

    const results = mapAccepted(rows, (row): Added => {
      const first = earlier.get(row.fingerprint);
      if (first && (first.status !== 'held' || row.source_id))
        return { candidateId: first.id, became: 'repeat' };
      const refusal = waiting && this.quotas.refusal(waiting, row.session_id);
      if (refusal && !row.source_id) throw refusal;
      if (first) overtaken.push(first.id);
      if (!refusal) {
        waiting?.push(row.session_id);
        tx.emit('memory.proposed', row.id, aboutProposal(row));
      }
      logFlags(tx, row);
      const status = refusal ? 'held' : 'pending_review';
      earlier.set(row.fingerprint, { id: row.id, status });
      fresh.push({ ...row, status, awaits_catch_up: false });
      return { candidateId: row.id, became: refusal ? 'held' : 'waiting' };
    });
    if (overtaken.length > 0) await tx.manager.delete(ProposalEntity, overtaken);
    // The inbox runs from the last stored to the first, and should open with a source's most useful proposal.
    await insertAll(tx, ProposalEntity, fresh.reverse());
    const judged = fresh.flatMap(({ id, verdicts }) => verdicts.map((one) => ({ ...one, candidate_id: id })));
    await saveVerdicts(tx, judged);
    return results;
  }

  /** For each of these fingerprints, the first proposal that still stands. */
  private async standing({ manager }: Reader, rows: { fingerprint: string }[]) {
    const where = { fingerprint: Any(rows.map(({ fingerprint }) => fingerprint)) };
    const found = await manager.find(ProposalEntity, {
      where,
      relations: { memory: true },
      order: { seq: 'DESC' },
    });
    return new Map(found.filter(stands).map(({ fingerprint, id, status }) => [fingerprint, { id, status }]));
  }
}
