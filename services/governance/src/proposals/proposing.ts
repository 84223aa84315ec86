import { Injectable } from '@nestjs/common';
import { v7 as uuid } from 'uuid';
import type { MemoryRow } from '#contracts';
import { Callers, KeyedHasher, raw, sql } from '#platform';
import { knownScopes, recallSubjectKeys, type Caller } from '#policy';
import { at, attempt, together, type Attempt } from '../batch.js';
import { Drafting, type Draft, type Submission } from '../capture/drafting.js';
import { Lookalikes, type Lookalike, type Lookup } from '../capture/lookalikes.js';
import { combine, logFlags } from '../capture/screening.js';
import type { Change } from '../ledger.js';
import { Quotas } from './quotas.js';
import { aboutCandidate, type Proposal } from './record.js';

/** Short of a duplicate, but close enough that a reviewer should see the two side by side. */
const MUCH_THE_SAME = 0.85;

const STORED =
  raw(`id, workspace_id, status, action, target_memory_id, content, content_hash, type, tags, confidence,
  quick, evidence, scope_id, subject, subject_key, sensitivity, flags, person_id, key_id, session_id, source_id,
  fingerprint, similar_ids, occurred_at`);

export interface Added {
  candidateId: string;
  became: 'waiting' | 'held' | 'repeat';
}

export interface Proposer {
  person: { id: string };
  key: { id: string } | null;
}

export const whereKnown = (caller: Caller, draft: Draft): Lookup => ({
  draft,
  scopeIds: knownScopes(caller, draft.scope).map(({ id }) => id),
  subjectKeys: recallSubjectKeys(draft.subject_key),
});

export function proposalOf(draft: Draft, lookalikes: Lookalike[]): Proposal {
  const { content, content_hash, type, tags, confidence, quick, subject, subject_key, scope, provenance } =
    draft;
  return {
    ...{ content, content_hash, type, tags, confidence, quick, subject, subject_key },
    // Reviewers see the evidence, so it counts towards who may review.
    ...combine([draft, draft.evidenceMarks]),
    action: 'add',
    target_memory_id: null,
    evidence: draft.evidence ?? [],
    scope_id: scope.id,
    scope: scope.slug,
    session_id: provenance.session_id,
    source_id: provenance.source_id,
    similar_ids: lookalikes
      .filter((one) => one.duplicate || one.similarity >= MUCH_THE_SAME)
      .map(({ id }) => id),
    occurred_at: draft.occurredAt ?? new Date(),
  };
}

export function proposalAbout(memory: MemoryRow, action: 'hide' | 'complete'): Proposal {
  const { type, scope_id, scope, subject, subject_key, sensitivity } = memory;
  return {
    ...{ action, type, scope_id, scope, subject, subject_key, sensitivity },
    ...{ content: null, content_hash: null, session_id: null, source_id: null },
    ...{ tags: [], evidence: [], flags: [], similar_ids: [] },
    target_memory_id: memory.id,
    confidence: 1,
    quick: false,
    occurred_at: new Date(),
  };
}

@Injectable()
export class Proposing {
  constructor(
    private readonly callers: Callers,
    private readonly drafting: Drafting,
    private readonly hasher: KeyedHasher,
    private readonly lookalikes: Lookalikes,
    private readonly quotas: Quotas,
  ) {}

  /** The part that asks other services, before the transaction. */
  async prepare(caller: Caller, submissions: Submission[]): Promise<Attempt<Proposal>[]> {
    return together(await this.drafting.draft(caller, submissions, 'proposal'), async (drafts) => {
      // "Already known" is for the reviewer, so it looks as far as the person can see, not only the key.
      const person = (await this.callers.find(caller.person.id)) ?? caller;
      const found = await this.lookalikes.find(
        person,
        drafts.map((draft) => whereKnown(person, draft)),
      );
      return drafts.map((draft, index) => proposalOf(draft, at(found, index)));
    });
  }

  /** Past a quota, an extracted proposal is held and a direct one is refused. */
  async add(change: Change, { person, key }: Proposer, proposals: Proposal[]): Promise<Attempt<Added>[]> {
    const rows = proposals.map((proposal) => {
      const { action, scope_id, subject_key, content_hash, target_memory_id } = proposal;
      return {
        ...proposal,
        id: uuid(),
        workspace_id: change.workspace.id,
        status: 'pending_review',
        person_id: person.id,
        key_id: key?.id ?? null,
        fingerprint: this.hasher.hash(
          'proposal',
          action,
          person.id,
          scope_id,
          subject_key,
          content_hash ?? target_memory_id,
        ),
      };
    });
    const earlier = await this.standing(
      change,
      rows.map(({ fingerprint }) => fingerprint),
    );
    const takePlace = await this.quotas.placesOf(change, key?.id ?? null);
    const fresh: typeof rows = [];
    const overtaken: string[] = [];

    const results = rows.map((row) =>
      attempt((): Added => {
        const first = earlier.get(row.fingerprint);
        if (first && (first.status !== 'held' || row.source_id))
          return { candidateId: first.id, became: 'repeat' };
        const refusal = takePlace(row.session_id);
        if (refusal && !row.source_id) throw refusal;
        if (first) overtaken.push(first.id);
        if (refusal) row.status = 'held';
        else change.emit('memory.proposed', row.id, aboutCandidate(row));
        logFlags(change, row);
        earlier.set(row.fingerprint, row);
        fresh.push(row);
        return { candidateId: row.id, became: refusal ? 'held' : 'waiting' };
      }),
    );
    if (overtaken.length > 0)
      await change.tx.run(sql`delete from governance.candidates where id = any(${overtaken}::uuid[])`);
    // The inbox runs from the last stored to the first, and should open with a source's most useful proposal.
    await change.tx.run(sql`
      insert into governance.candidates (${STORED}) select ${STORED}
      from jsonb_populate_recordset(null::governance.candidates, ${JSON.stringify(fresh.reverse())}::jsonb)`);
    return results;
  }

  /** The earlier proposals with these fingerprints. An approved one counts only while its effect stands. */
  private async standing({ tx }: Change, fingerprints: string[]) {
    const rows = await tx.rows<{ id: string; status: string; fingerprint: string }>(sql`
      select candidate.id, status, fingerprint
      from governance.candidates candidate left join governance.memories memory on memory.id = candidate.memory_id
      where fingerprint = any(${fingerprints}) and (status <> 'approved' or case action
        when 'add' then memory.is_current and memory.completed_at is null and memory.content_hash = approved_hash
        when 'hide' then not memory.is_current
        else memory.completed_at is not null end)
      order by candidate.seq desc`);
    return new Map(rows.map((row) => [row.fingerprint, row]));
  }
}
