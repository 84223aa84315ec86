import { Injectable } from '@nestjs/common';
import { notFound, VouchError, type Review } from '#contracts';
import { Database, sql, type Queries } from '#platform';
import { mayReview, noteDestination, requireWritable, type Caller } from '#policy';
import { at, oneByOne, only, together, type Attempt } from '../batch.js';
import type { Submission } from '../capture/drafting.js';
import { Writing, type Compared } from '../capture/writing.js';
import type { Change } from '../ledger.js';
import { writableMemory, type Written } from '../memories/record.js';
import { retire } from '../memories/retiring.js';
import { named, originOf } from '../memories/revisions.js';
import { transition } from '../memories/transitions.js';
import { Quotas } from './quotas.js';
import { aboutCandidate, findCandidates, type CandidateRow } from './record.js';
import { rejectWhere } from './rejecting.js';

const APPROVAL_FIELDS = ['scope', 'content', 'type', 'supersedes'] as const;

export interface Reviewed {
  candidateId: string;
  memory?: Written;
}

interface Prepared {
  review: Review;
  draft?: Compared;
}

async function waitingCandidate(queries: Queries, caller: Caller, id: string): Promise<CandidateRow> {
  const [candidate] = await findCandidates(queries, caller.workspace.id, sql`and id = ${id}`);
  if (!candidate || !mayReview(caller, candidate)) throw notFound('proposal');
  if (candidate.status !== 'pending_review')
    throw new VouchError('conflict', `This proposal was already ${candidate.status}.`);
  return candidate;
}

/** Nothing for a review that adds no memory, and such a review may not carry an approval's fields. */
function submissionOf(caller: Caller, review: Review, candidate: CandidateRow): Submission | undefined {
  if (review.decision === 'reject' || candidate.content === null) {
    const isStray = (field: (typeof APPROVAL_FIELDS)[number]) =>
      review[field] !== undefined && !(field === 'scope' && review.scope === candidate.scope);
    const stray = APPROVAL_FIELDS.find(isStray);
    if (stray) throw new VouchError('invalid_request', `${stray}: goes only with approving a new memory.`);
    return undefined;
  }
  const { subject, tags, quick, confidence, assistant, session_id, source_id } = candidate;
  return {
    ...{ subject, tags, quick, confidence },
    scope: review.scope ? noteDestination(caller, review.scope) : requireWritable(caller, candidate.scope_id),
    content: review.content ?? candidate.content,
    type: review.type ?? candidate.type,
    occurredAt: candidate.occurred_at,
    confidential: candidate.flags.includes('confidential'),
    provenance: {
      assistant,
      session_id,
      source_id,
      candidate_id: candidate.id,
      approved_by: named(caller.person),
    },
  };
}

@Injectable()
export class Reviewing {
  constructor(
    private readonly database: Database,
    private readonly quotas: Quotas,
    private readonly writing: Writing,
  ) {}

  /** Checks the reviews and their wording, and returns the part that runs in the transaction. */
  async prepare(
    caller: Caller,
    reviews: Attempt<Review>[],
  ): Promise<(change: Change) => Promise<Attempt<Reviewed>[]>> {
    const checked = await oneByOne(reviews, async (review) => ({
      review,
      submission: submissionOf(caller, review, await waitingCandidate(this.database, caller, review.id)),
    }));
    const prepared = await together(checked, async (items) => {
      const submissions = items.flatMap(({ submission }) => submission ?? []);
      const drafts = submissions.length > 0 ? await this.writing.prepare(caller, submissions) : [];
      return items.map(({ review, submission }): Attempt<Prepared> => {
        const draft = submission && at(drafts, submissions.indexOf(submission));
        return draft && 'code' in draft ? draft : { review, draft };
      });
    });

    return async (change) => {
      const keyIds: (string | null)[] = [];
      const results = await oneByOne(prepared, async (item): Promise<Reviewed> => {
        // Read again in turn: of two reviews at once, the second finds it reviewed.
        const candidate = await waitingCandidate(change.tx, caller, item.review.id);
        keyIds.push(candidate.key_id);
        if (item.review.decision === 'approve') {
          return { candidateId: candidate.id, memory: await this.approve(change, caller, candidate, item) };
        }
        await rejectWhere(change, sql`id = ${candidate.id}`);
        return { candidateId: candidate.id };
      });
      await this.quotas.release(change, keyIds);
      return results;
    };
  }

  /** Every check comes before the first write, because a refused item must leave the shared transaction clean. */
  private async approve(
    change: Change,
    caller: Caller,
    candidate: CandidateRow,
    { review, draft }: Prepared,
  ): Promise<Written> {
    let memory: Written;
    if (draft) {
      const superseded = [];
      for (const id of new Set(review.supersedes))
        superseded.push(await writableMemory(change.tx, caller, id));
      await transition(change, caller, superseded, 'hidden');
      ({ memory } = only(await this.writing.keep(change, caller, [draft])));
    } else {
      if (candidate.action === 'add' || !candidate.target_memory_id)
        throw new Error('A proposal has neither text nor target.');
      const target = await writableMemory(change.tx, caller, candidate.target_memory_id);
      ({ memory } = await retire(change, caller, target, candidate.action, originOf(candidate)));
      change.emit('candidate.approved', candidate.id, { ...aboutCandidate(candidate), memory_id: memory.id });
    }
    await change.tx.run(sql`
      update governance.candidates
      set status = 'approved', reviewed_at = now(), memory_id = ${memory.id}, approved_hash = ${draft?.content_hash ?? null}
      where id = ${candidate.id}`);
    return memory;
  }
}
