import { randomUUID } from 'node:crypto';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { NIL } from 'uuid';
import { Chores, Database, isOutage, Log, sql } from '#platform';
import { Models } from '../models/models.js';
import { ModelRecord } from './model-record.js';
import { Refusals } from './refusals.js';
import { Vectors } from './vectors.js';

const BATCH = 32;
const DELETED_AT_ONCE = 2000;
const PAUSE_MS = 1000;

const lacking = (model: string) => sql`model <> ${model} and refused_by is distinct from ${model}`;

/** Two ranges of an index, where `<>` would read the whole table. */
const ofOtherModels = (model: string) => sql`(model < ${model} or model > ${model})`;

/** After a change of model, makes the new one's vectors a batch at a time, and then switches to it. */
@Injectable()
export class Rebuild implements OnApplicationBootstrap {
  private writesInHand = 0;
  /** Each replica starts somewhere else, so that they share the work. */
  private after: string = randomUUID();
  /** The last row of the outbox when no vector was left to make. */
  private builtUpTo: number | undefined;

  constructor(
    private readonly database: Database,
    private readonly vectors: Vectors,
    private readonly models: Models,
    private readonly record: ModelRecord,
    private readonly refusals: Refusals,
    private readonly chores: Chores,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    this.chores.every(PAUSE_MS, 'rebuild', () => this.step());
  }

  /** The rebuild starts no batch while `write` runs. */
  async givingWayTo(write: () => Promise<void>): Promise<void> {
    this.writesInHand++;
    await write().finally(() => this.writesInHand--);
  }

  async isUnderWay(model: string): Promise<boolean> {
    const found = await this.database.first(sql`
      (select model from embedding.vectors where model < ${model} and ${lacking(model)} order by model limit 1)
      union all
      (select model from embedding.vectors where model > ${model} and ${lacking(model)} order by model limit 1)`);
    return found !== undefined;
  }

  /** The vectors that are left to make, and one more for the switch. */
  async remainingIn(workspaceId: string, own: string): Promise<number> {
    const { active, next } = await this.record.roles();
    const model = next?.model ?? own;
    const switches = active && active.model !== model ? 1 : 0;
    if (!(await this.isUnderWay(model))) return switches;
    const left = sql`select count(*) from embedding.vectors where ${lacking(model)} and workspace_id = ${workspaceId}`;
    return switches + (await this.database.count(left));
  }

  private async step(): Promise<boolean> {
    const model = this.models.recall.current?.model;
    if (!model) return false;
    const { active, next } = await this.record.roles();
    if ((next ?? active)?.model !== model) return false;
    await this.refusals.forgiveOnce();
    if (await this.isUnderWay(model)) {
      this.builtUpTo = undefined;
      return this.writesInHand === 0 && this.buildBatch(model);
    }
    return next ? this.switchOnceIndexed(model) : this.deleteOutgoing(model);
  }

  private async buildBatch(model: string): Promise<boolean> {
    const rows = await this.database.rows<{ id: string }>(sql`
      select memory_id as id from embedding.vectors
      where ${lacking(model)} and memory_id > ${this.after} order by memory_id limit ${BATCH}`);
    const ids = rows.map(({ id }) => id);
    this.after = ids.at(-1) ?? NIL;
    await this.refresh(ids, model);
    return ids.length > 0;
  }

  /** A text that the model refuses must not hold back its batch. */
  private async refresh(ids: string[], model: string): Promise<void> {
    try {
      await this.vectors.refresh(ids);
    } catch (error) {
      if (isOutage(error)) throw error;
      const [only] = ids;
      if (only && ids.length === 1) await this.refusals.note(only, model, error);
      else for (const id of ids) await this.refresh([id], model);
    }
  }

  private async switchOnceIndexed(model: string): Promise<boolean> {
    this.builtUpTo ??= await this.database.count(sql`select max(seq) as count from embedding.outbox`);
    const unindexed = await this.database.first(sql`
      select id from embedding.outbox where seq <= ${this.builtUpTo} and 'search' = any(waiting_for) limit 1`);
    if (unindexed || !(await this.record.switchTo(model))) return false;
    this.builtUpTo = undefined;
    this.log.info('The new embedding model is now the active one', { model });
    return true;
  }

  private async deleteOutgoing(active: string): Promise<boolean> {
    const deleted = await this.database.run(sql`
      delete from embedding.outgoing_vectors where memory_id = any(array(
        select memory_id from embedding.outgoing_vectors where ${ofOtherModels(active)}
        limit ${DELETED_AT_ONCE} for update skip locked))`);
    return deleted === DELETED_AT_ONCE;
  }
}
