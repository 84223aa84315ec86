import { Injectable } from '@nestjs/common';
import { Any } from 'typeorm';
import { KeyedHasher, sql } from '#platform';
import { erasableScopeIds } from '#policy';
import { ProposalEntity } from '../../entities/index.js';
import { Quotas } from '../../review/proposals/index.js';
import { cancel } from '../../review/sources/cancellations.js';
import { Transactions, type AnswerTo, type RequestTo } from '../../shared/index.js';
import { eraseMemories, eraseProposals } from './erase-rows.js';

@Injectable()
export class EraseSubject {
  constructor(
    private readonly hasher: KeyedHasher,
    private readonly quotas: Quotas,
    private readonly transactions: Transactions,
  ) {}

  /** Every sensitivity goes, but the answer counts only what the caller could have read. */
  run(request: RequestTo<'eraseSubject'>): AnswerTo<'eraseSubject'> {
    const { caller, input } = request;
    const scopeIds = erasableScopeIds(caller);
    const workspace_id = caller.workspace.id;
    const subject_key = this.hasher.subjectKey(workspace_id, input.subject);
    const ofSubject = sql`workspace_id = ${workspace_id} and subject_key = ${subject_key}
      ${scopeIds ? sql`and scope_id = any(${scopeIds}::uuid[])` : sql``}`;
    const proposed = { workspace_id, subject_key, ...(scopeIds && { scope_id: Any(scopeIds) }) };
    const sentBy = caller.key && { key_id: caller.key.id };

    return this.transactions.write(
      request,
      async (tx) => {
        const cancellation_id = await cancel(tx, 'subject', subject_key, scopeIds);
        const sources = await tx.raw.count(sql`
        select count(*) from ingest.published_sources
        where ${ofSubject} ${sentBy ? sql`and key_id = ${sentBy.key_id}` : sql``}`);
        const ownCandidates =
          sentBy && (await tx.manager.countBy(ProposalEntity, { ...proposed, ...sentBy }));
        const keyIds = await eraseProposals(tx, [proposed]);
        const readable = await eraseMemories(
          tx,
          sql`${ofSubject} and sensitivity = any(${caller.sensitivities})`,
        );
        const memories = readable.memories + (await eraseMemories(tx, ofSubject)).memories;
        // Last, because it holds up these keys' other proposals until the commit.
        await this.quotas.release(tx, keyIds);
        const candidates = keyIds.length;
        tx.emit('subject.erased', cancellation_id, { cancellation_id, memories, candidates });
        return { ...readable, candidates: ownCandidates ?? candidates, sources };
      },
      { erasing: subject_key },
    );
  }
}
