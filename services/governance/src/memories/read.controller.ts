import { Controller } from '@nestjs/common';
import { z } from 'zod';
import { Answers, type Asked } from '#bus';
import {
  getHistory,
  getMemory,
  listMemories,
  type CallOutput,
  type Memory,
  type MemoryRow,
  type MemoryVersion,
  type Page,
} from '#contracts';
import { Database, decodeCursor, KeyedHasher, raw, sql, toPage } from '#platform';
import { listingScopes, reachOf, requirePerson, type Caller } from '#policy';
import { MemoryGuard, presentMemory } from '#recall';
import { andBelowCursor, andOneOf, andOverlaps } from '../filters.js';
import { guarded, visibleMemory } from './record.js';
import type { VersionRow } from './revisions.js';

@Controller()
export class ReadController {
  constructor(
    private readonly database: Database,
    private readonly guard: MemoryGuard,
    private readonly hasher: KeyedHasher,
  ) {}

  @Answers(getMemory)
  async get({ caller, input }: Asked<typeof getMemory>): Promise<Memory> {
    return presentMemory(caller, await this.screened(caller, input.id));
  }

  @Answers(listMemories)
  async list({ caller, input }: Asked<typeof listMemories>): Promise<CallOutput<typeof listMemories>> {
    if (input.as_of) requirePerson(caller, 'list memories as of a past time');
    const reach = reachOf(caller, listingScopes(caller, input.scope));
    if (reach.scopeIds.length === 0) return { items: [], next_cursor: null, withheld: 0 };

    // As of a past time, the columns of the version that held then come last and so replace today's.
    const shown = input.as_of ? 'past' : 'memory';
    const source = input.as_of
      ? sql`memory.*, past.*, '[]'::json as conflicts from governance.published_memories memory, lateral (
          select * from governance.memory_versions where memory_id = memory.id and updated_at <= ${input.as_of}
          order by version desc limit 1) past`
      : sql`* from governance.published_memories memory`;
    const subjectKeys = input.subject?.map((subject) => this.hasher.subjectKey(caller.workspace.id, subject));
    const rows = await this.database.rows<MemoryRow>(sql`
      select ${source}
      where memory.workspace_id = ${caller.workspace.id} and ${raw(shown)}.is_current = ${input.is_current}
        ${andOneOf('memory.scope_id', reach.scopeIds)} ${andOneOf('memory.subject_key', subjectKeys)}
        ${andOneOf('memory.sensitivity', reach.sensitivities)} ${andOneOf(`${shown}.sensitivity`, reach.sensitivities)}
        ${andOneOf(`${shown}.type`, input.type)} ${andOneOf(`${shown}.tier`, input.tier)}
        ${andOverlaps(`${shown}.tags`, input.tag)} ${andOverlaps(`${shown}.flags`, input.flag)}
        ${andBelowCursor('memory.seq', input.cursor)}
      order by memory.seq desc limit ${input.limit + 1}`);

    const { items, next_cursor } = toPage(rows, input.limit, ({ seq }) => seq);
    const screened = await this.guard.screen(caller, items);
    return {
      items: screened.rows.map((row) => presentMemory(caller, row)),
      next_cursor,
      withheld: screened.withheld,
    };
  }

  @Answers(getHistory)
  async history({ caller, input }: Asked<typeof getHistory>): Promise<Page<MemoryVersion>> {
    const memory = await this.screened(caller, input.id);
    const versions = await this.database.rows<VersionRow>(sql`
      select * from governance.memory_versions
      where memory_id = ${memory.id} ${andOneOf('sensitivity', caller.sensitivities)}
        and version > ${decodeCursor(z.int32(), input.cursor) ?? 0}
      order by version limit ${input.limit + 1}`);
    const { items, next_cursor } = toPage(versions, input.limit, ({ version }) => version);
    const { rows } = await this.guard.screen(caller, items);
    const present = (version: VersionRow) => ({
      ...presentMemory(caller, { ...memory, ...version, conflicts: [] }),
      change: version.change,
      changed_by: version.changed_by,
    });
    return { items: rows.map(present), next_cursor };
  }

  private async screened(caller: Caller, id: string): Promise<MemoryRow> {
    return guarded(this.guard, caller, await visibleMemory(this.database, caller, id));
  }
}
