import { Controller } from '@nestjs/common';
import { z } from 'zod';
import { Answers, type Asked } from '#bus';
import { Id, listRecalls, notFound, TimeInput, type MemoryRow, type Page, type Receipt } from '#contracts';
import { Database, decodeCursor, empty, sql, toPage, type Sql } from '#platform';
import { isOwner, mayRead, requirePerson } from '#policy';
import { Receipts } from './receipts.js';

const named = (id: Sql): Sql =>
  sql`(select json_build_object('id', id, 'name', name) from governance.published_names where id = ${id})`;

@Controller()
export class ListRecalls {
  constructor(
    private readonly database: Database,
    private readonly receipts: Receipts,
  ) {}

  /** Who was told this memory, the latest first. A session's name may say anything, so only its person and the owner see it. */
  @Answers(listRecalls)
  async list({ caller, input }: Asked<typeof listRecalls>): Promise<Page<Receipt>> {
    requirePerson(caller, 'see who was told a memory');
    const memory = await this.database.first<Pick<MemoryRow, 'scope_id' | 'sensitivity'>>(sql`
      select scope_id, sensitivity from governance.published_memories where id = ${input.id}`);
    if (!memory || !mayRead(caller, memory)) throw notFound('memory');

    const before = decodeCursor(z.tuple([TimeInput, Id]), input.cursor);
    const rows = await this.database.rows<Omit<Receipt, 'at'> & { at: Date }>(sql`
      select id, at, via, version,
             case when ${isOwner(caller)} or person_id = ${caller.person.id} then session_id end as session_id,
             ${named(sql`person_id`)} as person, ${named(sql`key_id`)} as assistant
      from audit.receipts
      where memory_id = ${input.id} and workspace_id = ${caller.workspace.id} and at >= ${this.receipts.keptSince}
        ${before ? sql`and (at, id) < (${before[0]}, ${before[1]})` : empty}
      order by at desc, id desc limit ${input.limit + 1}`);
    const receipts = rows.map((row) => ({ ...row, at: row.at.toISOString() }));
    return toPage(receipts, input.limit, ({ at, id }) => [at, id]);
  }
}
