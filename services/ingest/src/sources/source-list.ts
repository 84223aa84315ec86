import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { type listSources, notFound, type Page, type ParsedInput, type Source } from '#contracts';
import { Database, decodeCursor, empty, type Sql, sql, toPage } from '#platform';
import { type Caller, visibleSources } from '#policy';

type Row = Omit<Source, 'created_at'> & { seq: number; accepted_at: Date };

const toSource = ({ seq, accepted_at, ...source }: Row): Source => ({
  ...source,
  created_at: accepted_at.toISOString(),
});

/** Sources as their caller may see them. */
@Injectable()
export class SourceList {
  constructor(private readonly database: Database) {}

  /** Newest first. */
  async page(caller: Caller, input: ParsedInput<typeof listSources>): Promise<Page<Source>> {
    const before = decodeCursor(z.int(), input.cursor);
    const rows = await this.select(
      caller,
      sql`
        ${input.status?.length ? sql`and status = any(${input.status})` : empty}
        ${input.session_id?.length ? sql`and session_id = any(${input.session_id})` : empty}
        ${before === undefined ? empty : sql`and seq < ${before}`}
        order by seq desc limit ${input.limit + 1}`,
    );
    const page = toPage(rows, input.limit, ({ seq }) => seq);
    return { ...page, items: page.items.map(toSource) };
  }

  /** In the order of their acceptance. */
  async byIds(caller: Caller, ids: string[]): Promise<Source[]> {
    return (await this.select(caller, sql`and id = any(${ids}) order by seq`)).map(toSource);
  }

  async one(caller: Caller, ids: string[]): Promise<Source> {
    const [source] = await this.byIds(caller, ids);
    if (!source) throw notFound('source');
    return source;
  }

  private select(caller: Caller, narrowing: Sql): Promise<Row[]> {
    const { personId, keyId } = visibleSources(caller);
    return this.database.rows<Row>(sql`
      select id, seq, kind, scope, session_id, filename, status, speakers, message_count, new_chunks,
             proposed, held, stored, already_known, cut, ungrounded, warnings,
             case when status = 'failed' then coalesce(closed_reason, failure) end as error, accepted_at
      from ingest.sources
      where workspace_id = ${caller.workspace.id}
        ${personId ? sql`and person_id = ${personId}` : empty}
        ${keyId ? sql`and key_id = ${keyId}` : empty}
        ${narrowing}`);
  }
}
