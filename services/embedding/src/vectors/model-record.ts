import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { ModelRow } from '#contracts';
import { Database, sql, type Queries } from '#platform';
import type { ModelSource } from '../settings.js';

/** A replica that has been silent for this long counts as gone. */
const SILENCE = '15 seconds';
const LOCK = 'embedding models';

export type RecordedModel = Omit<ModelRow, 'role'> & { source: ModelSource | null };

export type Roles = Partial<Record<ModelRow['role'], RecordedModel>>;

async function rolesIn(queries: Queries): Promise<Roles> {
  const rows = await queries.rows<ModelRow & RecordedModel>(sql`
    select role, published.model, published.dimensions, source
    from embedding.published_models published left join embedding.models using (role)`);
  return Object.fromEntries(rows.map(({ role, ...model }) => [role, model]));
}

const isRunning = async (queries: Queries, model: string) =>
  0 <
  (await queries.count(sql`
    select count(*) from embedding.replicas where model = ${model} and seen_at > now() - ${SILENCE}::interval`));

const give = (queries: Queries, role: ModelRow['role'], { model, dimensions, source }: RecordedModel) =>
  queries.run(sql`
    insert into embedding.models as old values (${role}, ${model}, ${dimensions}, ${JSON.stringify(source)}::jsonb)
    on conflict (role) do update set model = excluded.model, dimensions = excluded.dimensions, source = excluded.source
    where old is distinct from excluded`);

/**
 * Which model is active, and which is being built to follow it. A model keeps its role while any replica is set to
 * it, so replicas with different settings never take turns, in whatever order they start.
 */
@Injectable()
export class ModelRecord {
  private readonly replica = randomUUID();

  constructor(private readonly database: Database) {}

  roles(): Promise<Roles> {
    return rolesIn(this.database);
  }

  /** Says that this replica runs `own`, and gives that model a role if one is free. */
  attend(own: RecordedModel): Promise<Roles> {
    return this.database.transaction(async (tx) => {
      await tx.lock(LOCK);
      await tx.run(sql`
        with gone as (delete from embedding.replicas where seen_at < now() - interval '1 day' and id <> ${this.replica})
        insert into embedding.replicas values (${this.replica}, ${own.model}, now())
        on conflict (id) do update set model = excluded.model, seen_at = excluded.seen_at`);
      const { active = own, next } = await rolesIn(tx);
      const isActive = active.model === own.model;
      await give(tx, 'active', isActive ? own : active);
      if (next && next.model !== own.model && (await isRunning(tx, next.model))) return { active, next };
      if (!isActive) await give(tx, 'next', own);
      else if (next) await tx.run(sql`delete from embedding.models where role = 'next'`);
      return isActive ? { active: own } : { active, next: own };
    });
  }

  /** Makes the next model the active one, unless a replica is still set to the one that it would replace. */
  switchTo(model: string): Promise<boolean> {
    return this.database.transaction(async (tx) => {
      await tx.lock(LOCK);
      const { active, next } = await rolesIn(tx);
      if (!active || next?.model !== model || (await isRunning(tx, active.model))) return false;
      await tx.run(sql`delete from embedding.models`);
      await give(tx, 'active', next);
      return true;
    });
  }

  async leave(): Promise<void> {
    await this.database.run(sql`delete from embedding.replicas where id = ${this.replica}`);
  }
}
