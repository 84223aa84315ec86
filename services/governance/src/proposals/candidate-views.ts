import { Injectable } from '@nestjs/common';
import { notFound, type Candidate, type MemoryRow, type Proposed } from '#contracts';
import { Callers, Database, Settings, sql } from '#platform';
import {
  isWithheldFrom,
  knownScopes,
  mayRead,
  mayReview,
  maySee,
  recallSubjectKeys,
  type Caller,
} from '#policy';
import { MemoryGuard } from '#recall';
import { findCandidates, type CandidateRow } from './record.js';

type Related = Pick<
  MemoryRow,
  | 'id'
  | 'content'
  | 'content_hash'
  | 'scope_id'
  | 'subject_key'
  | 'sensitivity'
  | 'flags'
  | 'tags'
  | 'injection_cleared'
> & {
  is_open: boolean;
};

/** The memories, among those that the viewer sees, that say much the same and that the proposal's person can read. */
function alreadyKnown(row: CandidateRow, person: Caller | undefined, visible: Related[]): Related[] {
  if (row.status !== 'pending_review' || !person) return [];
  const scopeIds = knownScopes(person, { id: row.scope_id, kind: row.scope_kind }).map(({ id }) => id);
  return visible.filter(
    (memory) =>
      (row.similar_ids.includes(memory.id) || memory.content_hash === row.content_hash) &&
      memory.is_open &&
      mayRead(person, memory) &&
      scopeIds.includes(memory.scope_id) &&
      recallSubjectKeys(row.subject_key).includes(memory.subject_key),
  );
}

/** Proposals as a caller is shown them. What they point to is checked against today's access. */
@Injectable()
export class CandidateViews {
  constructor(
    private readonly callers: Callers,
    private readonly database: Database,
    private readonly guard: MemoryGuard,
    private readonly settings: Settings,
  ) {}

  async byId(caller: Caller, ids: string[]): Promise<Map<string, Candidate>> {
    if (ids.length === 0) return new Map();
    const rows = await findCandidates(this.database, caller.workspace.id, sql`and id = any(${ids}::uuid[])`);
    return new Map((await this.present(caller, rows)).map((candidate) => [candidate.id, candidate]));
  }

  async proposed(caller: Caller, id: string): Promise<Proposed> {
    const candidate = (await this.byId(caller, [id])).get(id);
    if (!candidate) throw notFound('proposal');
    return { status: candidate.status, candidate };
  }

  async present(caller: Caller, rows: CandidateRow[]): Promise<Candidate[]> {
    if (rows.length === 0) return [];
    const ids = rows.flatMap((row) => [...row.similar_ids, row.target_memory_id, row.memory_id]);
    const related = await this.database.rows<Related>(sql`
      select id, content, content_hash, scope_id, subject_key, sensitivity, flags, tags, injection_cleared,
        is_current and completed_at is null as is_open
      from governance.memories
      where id = any(${ids.filter(Boolean)}::uuid[])
        or (workspace_id = ${caller.workspace.id} and content_hash = any(${rows.flatMap((row) => row.content_hash ?? [])}))`);
    const readable = related.filter((memory) => maySee(caller, memory));
    // A proposal quotes these memories, so for a key they are scanned again as on any recall.
    const visible = caller.key ? (await this.guard.screen(caller, readable)).rows : readable;
    const people = new Map<string, Caller | undefined>();
    if (visible.length > 0) {
      for (const id of new Set(rows.map((row) => row.person_id))) people.set(id, await this.callers.find(id));
    }
    return rows.map((row) => this.view(caller, row, people.get(row.person_id), visible));
  }

  private view(caller: Caller, row: CandidateRow, person: Caller | undefined, visible: Related[]): Candidate {
    const target = visible.find(({ id }) => id === row.target_memory_id);
    const memory = visible.find(({ id }) => id === row.memory_id);
    // An approved proposal's text is its memory's, and must not be a way round that memory's sensitivity.
    const isOwn = row.person_id === caller.person.id && !isWithheldFrom(caller, row);
    const showsText =
      row.status === 'pending_review' || (row.status === 'approved' && (memory !== undefined || isOwn));
    return {
      id: row.id,
      status: row.status,
      action: row.action,
      target_memory_id: target?.id ?? null,
      content: showsText ? (row.content ?? target?.content ?? null) : null,
      type: row.type,
      tags: showsText ? row.tags : [],
      confidence: row.confidence,
      evidence: showsText && mayReview(caller, row) ? row.evidence : [],
      scope: row.scope,
      subject: row.subject,
      sensitivity: row.sensitivity,
      flags: row.flags,
      assistant: row.assistant,
      person: { id: row.person_id, name: row.person_name },
      session_id: row.session_id,
      source_id: row.source_id,
      already_known: alreadyKnown(row, person, visible).map(({ id, content }) => ({
        memory_id: id,
        content,
      })),
      memory_id: memory?.id ?? null,
      review_url: `${this.settings.publicUrl}/inbox/${row.id}`,
      created_at: row.created_at.toISOString(),
    };
  }
}
