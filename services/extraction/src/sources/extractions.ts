import { Injectable } from '@nestjs/common';
import { Outbox } from '#bus';
import { type DomainEvent, SYSTEM } from '#contracts';
import { Database, type Sql, sql } from '#platform';
import type { Chunk, Extraction, SourceText } from '../candidates/candidate.js';

type Accepted = DomainEvent<'source.accepted'>;

const stillWanted = (sourceId: string): Sql => sql`
  from ingest.published_sources source
  where source.id = ${sourceId}
    and not exists (select from extraction.extractions where source_id = source.id)
    and not exists (
      select from governance.published_cancellations cancellation
      where cancellation.workspace_id = source.workspace_id and cancellation.at >= source.accepted_at
        and (cancellation.scope_ids is null or source.scope_id = any(cancellation.scope_ids))
        and (cancellation.kind, cancellation.value) in (
          ('subject', source.subject_key), ('key', source.key_id::text), ('session', source.session_id)))`;

/** Held by a commit and by an erasure, so that the commit sees the erasure or the erasure sees the commit. */
const turnIn = (workspaceId: string) => ({ workspaceId, alone: [`extractions ${workspaceId}`] });

/** What was found in each source, kept until governance has filed it. */
@Injectable()
export class Extractions {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
  ) {}

  /** Undefined for a source that is done, erased or cancelled. */
  async unread(sourceId: string): Promise<SourceText | undefined> {
    const source = await this.database.first<Omit<SourceText, 'chunks'>>(sql`
      select id, workspace_id, kind, subject, person_name, title, occurred_at ${stillWanted(sourceId)}`);
    if (!source) return undefined;
    const chunks = await this.database.rows<Chunk>(sql`
      select turn, speaker, role, text, at, is_new
      from ingest.published_chunks where source_id = ${sourceId} order by position`);
    return chunks.length > 0 ? { ...source, chunks } : undefined;
  }

  commit(
    { workspace, data: { source_id } }: Accepted,
    { candidates, cut, ungrounded = 0 }: Extraction,
  ): Promise<void> {
    return this.database.inTurn(turnIn(workspace.id), async (tx) => {
      const isFirst = await tx.run(sql`
        insert into extraction.extractions (source_id, workspace_id, subject_key, accepted_at, candidates)
        select id, workspace_id, subject_key, accepted_at, ${JSON.stringify(candidates)}::jsonb
        ${stillWanted(source_id)}`);
      if (!isFirst) return;
      const data = { source_id, candidates: candidates.length, cut, ungrounded };
      await this.outbox.add(tx, [
        { name: 'source.extracted', workspace, actor: SYSTEM, targetId: source_id, data },
      ]);
    });
  }

  fail({ workspace, data: { source_id } }: Accepted, reason: string): Promise<void> {
    const data = { source_id, reason };
    return this.outbox.record([
      { name: 'source.failed', workspace, actor: SYSTEM, targetId: source_id, data },
    ]);
  }

  async forget(sourceIds: string[]): Promise<void> {
    await this.database.run(sql`
      update extraction.extractions set candidates = null, subject_key = null where source_id = any(${sourceIds})`);
  }

  forgetSubject({ workspace, data }: DomainEvent<'subject.erased'>): Promise<void> {
    return this.database.inTurn(turnIn(workspace.id), async (tx) => {
      await tx.run(sql`
        delete from extraction.extractions extraction using governance.published_cancellations erasure
        where erasure.id = ${data.cancellation_id} and extraction.workspace_id = erasure.workspace_id
          and extraction.subject_key = erasure.value and extraction.accepted_at <= erasure.at
          and not exists (
            select from ingest.published_sources spared
            where spared.id = extraction.source_id and spared.scope_id <> all(erasure.scope_ids))`);
    });
  }
}
