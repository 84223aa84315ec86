import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Outbox } from '#bus';
import { SYSTEM, type DomainEvent, type MemoryRow } from '#contracts';
import { Chores, Database, sql, type Sql } from '#platform';
import { GovernanceSettings } from '../../shared/index.js';
import { aboutMemory } from '../record/index.js';

const LOOK_EVERY_MS = 5000;
const BATCH = 500;

/** Passes over what a write has in hand, or one workspace's erasure would hold up the tiers of all. */
const unlocked = (which: Sql) =>
  sql`id = any(array(select id from governance.memories where ${which} for no key update skip locked))`;

type Moved = Pick<MemoryRow, 'id' | 'version' | 'scope' | 'workspace_id' | 'workspace_slug'>;

/** Moves memories between warm and cold by use. It is logged, but it is upkeep and makes no version. */
@Injectable()
export class MoveTiers implements OnApplicationBootstrap {
  constructor(
    private readonly chores: Chores,
    private readonly database: Database,
    private readonly outbox: Outbox,
    private readonly settings: GovernanceSettings,
  ) {}

  onApplicationBootstrap(): void {
    const unused = sql`tier = 'warm' and is_current
      and last_used_at < now() - make_interval(days => ${this.settings.values.VOUCH_COLD_AFTER_DAYS})`;
    this.chores.every(LOOK_EVERY_MS, 'cool memories', async () => {
      const cooled = await this.move(
        'cold',
        sql`id = any(array(select id from governance.memories where ${unused} limit ${BATCH}))`,
      );
      return cooled === BATCH;
    });
  }

  async noteUse(events: DomainEvent<'recall.served'>[]): Promise<void> {
    const ids = [...new Set(events.flatMap(({ data }) => data.memories.map(({ id }) => id)))];
    // To the day, so that a popular memory's row is not rewritten at every recall.
    const cold = await this.database.rows<{ id: string }>(sql`
      with used as (
        update governance.memories set last_used_at = now()
        where ${unlocked(sql`id = any(${ids}::uuid[]) and last_used_at < now() - interval '12 hours'`)})
      select id from governance.memories where id = any(${ids}::uuid[]) and tier = 'cold'`);
    if (cold.length > 0) await this.move('warm', sql`id = any(${cold.map(({ id }) => id)}::uuid[])`);
  }

  private move(tier: 'warm' | 'cold', which: Sql): Promise<number> {
    return this.database.transaction(async (tx) => {
      const moved = await tx.rows<Moved>(sql`
        update governance.memories memory set tier = ${tier}
        where ${unlocked(sql`${which} and tier not in ('hot', ${tier})`)}
        returning id, version, workspace_id,
          (select slug from governance.scopes where id = memory.scope_id) as scope,
          (select slug from governance.workspaces where id = memory.workspace_id) as workspace_slug`);
      await this.outbox.add(
        tx,
        moved.map((memory) => ({
          name: tier === 'cold' ? 'memory.cooled' : 'memory.warmed',
          workspace: { id: memory.workspace_id, slug: memory.workspace_slug },
          actor: SYSTEM,
          targetId: memory.id,
          data: aboutMemory(memory),
        })),
      );
      return moved.length;
    });
  }
}
