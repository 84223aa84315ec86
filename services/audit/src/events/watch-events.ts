import { Controller } from '@nestjs/common';
import { Answers, type Asked } from '#bus';
import { eventType, watchEvents, type Actor, type CallOutput } from '#contracts';
import { Database, sql, type Sql } from '#platform';
import { Chain } from '../log/chain.js';
import { EventCursors } from './event-cursors.js';
import { isVisible, memoryIdsIn, type Entry, type Standing } from './visibility.js';

const PAGE = 200;

type Row = Entry & { seq: number; at: Date; actor: Actor; target_id: string | null };

@Controller()
export class WatchEvents {
  constructor(
    private readonly database: Database,
    private readonly chain: Chain,
    private readonly cursors: EventCursors,
  ) {}

  @Answers(watchEvents)
  async next({ caller, input }: Asked<typeof watchEvents>): Promise<CallOutput<typeof watchEvents>> {
    const workspaceId = caller.workspace.id;
    const after = await this.positionOf(workspaceId, input);
    const rows = await this.database.rows<Row>(sql`
      select seq, at, action, target_id, details,
             json_build_object('kind', actor_kind, 'id', actor_id, 'person_id', actor_person_id) as actor
      from audit.entries where workspace_id = ${workspaceId} and seq > ${after} order by seq limit ${PAGE}`);
    const wanted = rows.filter(
      ({ action }) => !input.types?.length || input.types.includes(eventType(action)),
    );
    const standing = await this.standingOf(wanted);
    return {
      items: wanted
        .filter((row) => isVisible(caller, row, standing))
        .map(({ seq, at, action, target_id, actor, details }) => ({
          event: { type: eventType(action), time: at.toISOString(), target_id, actor, data: details },
          cursor: this.cursors.at(workspaceId, seq),
        })),
      cursor: this.cursors.at(workspaceId, rows.at(-1)?.seq ?? after),
      more: rows.length === PAGE,
    };
  }

  private async positionOf(workspaceId: string, { cursor, start }: Asked<typeof watchEvents>['input']) {
    if (cursor) return this.cursors.seqOf(workspaceId, cursor);
    return start === 'beginning' ? 0 : (await this.chain.endsOf(this.database, workspaceId)).last.seq;
  }

  private async standingOf(entries: Entry[]): Promise<Standing> {
    return {
      memories: await this.byId(
        sql`select id, scope_id, sensitivity, flags from governance.published_memories`,
        entries.flatMap(memoryIdsIn),
      ),
      proposals: await this.byId(
        sql`select id, person_id, key_id, scope_id, sensitivity from governance.published_proposals`,
        entries.flatMap(({ details }) => details.candidate_id ?? []),
      ),
      sources: await this.byId(
        sql`select id, person_id, key_id from ingest.published_sources`,
        entries.flatMap(({ details }) => details.source_id ?? []),
      ),
    };
  }

  private async byId<Thing>(select: Sql, ids: string[]): Promise<Map<string, Thing>> {
    if (ids.length === 0) return new Map();
    const things = await this.database.rows<Thing & { id: string }>(sql`${select} where id = any(${ids})`);
    return new Map(things.map((thing) => [thing.id, thing]));
  }
}
