import { Controller } from '@nestjs/common';
import { z } from 'zod';
import { Answers, Outbox, type Asked } from '#bus';
import { exportPage, type Page } from '#contracts';
import { Database, decodeCursor, sql, toPage } from '#platform';
import { actorOf, requireOwner } from '#policy';
import { at } from '../batch.js';
import type { VersionRow } from '../memories/revisions.js';
import { EXPORT_FORMAT } from './export-format.js';

const PAGE = 200;

interface Exported {
  id: string;
  seq: number;
  version: number;
  tier: string;
}

@Controller()
export class ExportController {
  constructor(
    private readonly database: Database,
    private readonly outbox: Outbox,
  ) {}

  @Answers(exportPage)
  async page({ caller, input }: Asked<typeof exportPage>): Promise<Page<string>> {
    requireOwner(caller, 'export');
    const { workspace } = caller;
    const after = decodeCursor(z.int(), input.cursor);
    if (after === undefined) {
      await this.outbox.record([
        { name: 'workspace.exported', workspace, actor: actorOf(caller), targetId: workspace.id, data: {} },
      ]);
    }
    const rows = await this.database.rows<Exported>(sql`
      select memory.id, seq, version, tier, subject, memory.created_at, scope.slug as scope, scope.name as scope_name,
        scope.kind as scope_kind, (select email from governance.people where id = scope.person_id) as scope_person_email
      from (select * from governance.memories where workspace_id = ${workspace.id} and seq > ${after ?? 0}
            order by seq limit ${PAGE + 1}) memory
      join governance.scopes scope on scope.id = memory.scope_id order by seq`);
    const { items, next_cursor } = toPage(rows, PAGE, ({ seq }) => seq);
    const versions = await this.database.rows<VersionRow>(sql`
      select * from governance.memory_versions where memory_id = any(${items.map(({ id }) => id)}::uuid[]) order by version`);

    const lines = items.flatMap(({ seq, ...memory }) => {
      const all = versions
        .filter(({ memory_id, version }) => memory_id === memory.id && version <= memory.version)
        .map(
          ({ memory_id, content_hash, origin_key_id, origin_session_id, retracted, ...version }) => version,
        );
      // Erased between the two reads.
      if (all.length === 0) return [];
      return JSON.stringify({
        format: EXPORT_FORMAT,
        ...at(all, all.length - 1),
        ...memory,
        history: all.slice(0, -1),
      });
    });
    return { items: lines, next_cursor };
  }
}
