import { Injectable } from '@nestjs/common';
import type { MemoryRow } from '#contracts';
import { Database, empty, KeyedHasher, sql } from '#platform';
import { reachOf, recallScopes } from '#policy';
import {
  meets,
  MEMORY_COLUMNS,
  MEMORY_VIEW,
  MemoryGuard,
  presentMemory,
  UNEXPIRED,
  withinReach,
} from '#recall';
import type { AnswerTo, RequestTo } from '../../shared/index.js';

@Injectable()
export class ListWhere {
  constructor(
    private readonly database: Database,
    private readonly guard: MemoryGuard,
    private readonly hasher: KeyedHasher,
  ) {}

  async run({ caller, input }: RequestTo<'listWhere'>): AnswerTo<'listWhere'> {
    const subjectKey = this.hasher.subjectKey(caller.workspace.id, input.subject);
    const matching = sql`
      from ${MEMORY_VIEW} memory
      where memory.is_current and ${withinReach(reachOf(caller, recallScopes(caller)))} and ${meets(input.where)}
        ${subjectKey ? sql`and memory.subject_key = ${subjectKey}` : empty}
        ${input.session_id ? sql`and memory.session_id = ${input.session_id}` : empty}
        ${input.with_expired ? empty : sql`and ${UNEXPIRED}`}
        ${caller.key ? sql`and 'injection' <> all(memory.flags)` : empty}`;
    const [count, page] = await Promise.all([
      this.database.count(sql`select count(*) ${matching}`),
      this.database.rows<MemoryRow>(sql`
        select ${MEMORY_COLUMNS} from ${MEMORY_VIEW} memory
        where seq = any(array(select seq ${matching} order by seq desc offset ${input.offset} limit ${input.limit}))
        order by seq desc`),
    ]);
    const { rows } = await this.guard.screen(caller, page);
    return { items: rows.map((row) => presentMemory(caller, row)), count };
  }
}
