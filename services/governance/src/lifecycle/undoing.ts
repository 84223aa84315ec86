import { Injectable } from '@nestjs/common';
import type { MemoryRow } from '#contracts';
import { raw, sql } from '#platform';
import type { Caller } from '#policy';
import { at } from '../batch.js';
import type { Change } from '../ledger.js';
import { HotTier } from '../memories/hot-tier.js';
import { findMemories } from '../memories/record.js';
import {
  aboutMemory,
  NO_ORIGIN,
  revise,
  saveRevisions,
  type Revision,
  type VersionRow,
} from '../memories/revisions.js';
import { transition } from '../memories/transitions.js';
import { states, stepsOf, withOnly } from './replay.js';

const BATCH = 500;

export interface Retracted {
  column: 'origin_key_id' | 'origin_session_id';
  value: string;
}

/** Takes out of each memory the changes that came from one key or session, and keeps everyone else's. */
@Injectable()
export class Undoing {
  constructor(private readonly hotTier: HotTier) {}

  async undo(change: Change, caller: Caller, origin: Retracted) {
    const fromOrigin = sql`${raw(origin.column)} = ${origin.value} and not retracted`;
    const counts = { hidden: 0, reverted: 0 };
    for (;;) {
      const memories = await findMemories(
        change.tx,
        sql`workspace_id = ${change.workspace.id}
            and id in (select memory_id from governance.memory_versions where ${fromOrigin}) limit ${BATCH}`,
      );
      if (memories.length === 0) return counts;
      const ofBatch = sql`memory_id = any(${memories.map(({ id }) => id)}::uuid[])`;
      const histories = new Map(memories.map(({ id }): [string, VersionRow[]] => [id, []]));
      for (const version of await change.tx.rows<VersionRow>(
        sql`select * from governance.memory_versions where ${ofBatch} order by version`,
      ))
        histories.get(version.memory_id)?.push(version);
      await change.tx.run(
        sql`update governance.memory_versions set retracted = true where ${ofBatch} and ${fromOrigin}`,
      );

      const unfounded: MemoryRow[] = [];
      const reversions: Revision[] = [];
      for (const memory of memories) {
        const outcome = outcomeFor(memory, histories.get(memory.id) ?? [], origin);
        if (outcome === 'hide') unfounded.push(memory);
        // A reversion follows from the retracted versions, so a later retraction passes over it with them.
        else if (outcome)
          reversions.push(
            revise(change, caller, memory, 'reverted', outcome, { ...NO_ORIGIN, retracted: true }),
          );
      }
      await transition(change, caller, unfounded, 'hidden');
      await this.save(change, reversions);
      await change.flush();
      counts.hidden += unfounded.length;
      counts.reverted += reversions.length;
    }
  }

  private async save(change: Change, reversions: Revision[]): Promise<void> {
    const hot: Revision['after'][] = [];
    for (const { before, after } of reversions) {
      if (after.tier === 'hot' && after.is_current && !before?.is_current) {
        if (await this.hotTier.hasRoom(change, after, hot)) hot.push(after);
        else after.tier = 'warm';
      }
      change.emit('memory.reverted', after.id, aboutMemory(after));
    }
    await saveRevisions(change, reversions);
  }
}

/** A memory that nobody else has stated is hidden as it is, and no retraction brings it back. */
function outcomeFor(memory: MemoryRow, history: VersionRow[], { column, value }: Retracted) {
  const steps = stepsOf(history).filter(({ after }) => !after.retracted);
  const standing = steps.filter(({ after }) => after[column] !== value);
  const isFounded = standing.some(states);
  if (!isFounded && !memory.is_current) return undefined;
  if (!isFounded && steps.some(states)) return 'hide';
  return withOnly(memory, at(history, 0), standing);
}
