import { Controller } from '@nestjs/common';
import { z } from 'zod';
import { Answers, type Asked } from '#bus';
import { listAudit, type AuditEntry, type Page } from '#contracts';
import { Database, decodeCursor, empty, sql, toPage, type Sql } from '#platform';
import { requireOwner } from '#policy';

/** `offset 0` makes Postgres look the ids up first. Otherwise it may read the whole log in order to fill a page. */
const entriesAbout = (ids: string[]): Sql =>
  sql`(select * from audit.entries where audit.ids_in(target_id, details) && ${ids}::text[] offset 0) as entries`;

@Controller()
export class ListEntries {
  constructor(private readonly database: Database) {}

  @Answers(listAudit)
  async list({ caller, input }: Asked<typeof listAudit>): Promise<Page<AuditEntry>> {
    requireOwner(caller, 'read the audit log');
    const {
      target_id: targets,
      actor_id: actors,
      action: actions,
      except_action: excepted,
      since,
      until,
      limit,
    } = input;
    const after = decodeCursor(z.int(), input.cursor);
    const [beyond, direction] = input.order === 'newest' ? [sql`<`, sql`desc`] : [sql`>`, sql`asc`];
    const rows = await this.database.rows<Omit<AuditEntry, 'at'> & { at: Date }>(sql`
      select seq, at, action, target_id, details,
             json_build_object('kind', actor_kind, 'id', actor_id, 'person_id', actor_person_id) as actor
      from ${targets?.length ? entriesAbout(targets) : sql`audit.entries`}
      where workspace_id = ${caller.workspace.id}
        ${after === undefined ? empty : sql`and seq ${beyond} ${after}`}
        ${actors?.length ? sql`and (actor_id = any(${actors}) or actor_person_id = any(${actors}))` : empty}
        ${actions?.length ? sql`and action = any(${actions})` : empty}
        ${excepted?.length ? sql`and action <> all(${excepted})` : empty}
        ${since ? sql`and at >= ${since}` : empty}
        ${until ? sql`and at < ${until}` : empty}
      order by seq ${direction} limit ${limit + 1}`);
    const entries = rows.map((row) => ({ ...row, at: row.at.toISOString() }));
    return toPage(entries, limit, (entry) => entry.seq);
  }
}
