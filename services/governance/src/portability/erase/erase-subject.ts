import { Injectable } from '@nestjs/common';
import { KeyedHasher, sql } from '#platform';
import { requireOwner } from '#policy';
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

  run(request: RequestTo<'eraseSubject'>): AnswerTo<'eraseSubject'> {
    requireOwner(request.caller, 'erase a subject');
    const workspace_id = request.caller.workspace.id;
    const subject_key = this.hasher.subjectKey(workspace_id, request.input.subject);
    const ofSubject = sql`workspace_id = ${workspace_id} and subject_key = ${subject_key}`;
    return this.transactions.write(
      request,
      async (tx) => {
        const cancellation_id = await cancel(tx, 'subject', subject_key);
        const sources = await tx.raw.count(
          sql`select count(*) from ingest.published_sources where ${ofSubject}`,
        );
        const keyIds = await eraseProposals(tx, [{ workspace_id, subject_key }]);
        const { memories, versions } = await eraseMemories(tx, ofSubject);
        // Last, because it holds up these keys' other proposals until the commit.
        await this.quotas.release(tx, keyIds);
        const candidates = keyIds.length;
        tx.emit('subject.erased', cancellation_id, { cancellation_id, memories, candidates });
        return { memories, versions, candidates, sources };
      },
      { erasing: subject_key },
    );
  }
}
