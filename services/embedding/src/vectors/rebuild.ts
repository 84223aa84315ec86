import { randomUUID } from 'node:crypto';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { NIL } from 'uuid';
import { Chores, Database, isOutage, Log, sql } from '#platform';
import { Models } from '../models/models.js';
import { Vectors } from './vectors.js';

const BATCH = 32;
const PAUSE_MS = 1000;

/** After a change of model, replaces the earlier model's vectors a batch at a time. */
@Injectable()
export class Rebuild implements OnApplicationBootstrap {
  private writesInHand = 0;
  /** Each replica starts somewhere else, so that they share the work. */
  private after: string = randomUUID();

  constructor(
    private readonly database: Database,
    private readonly vectors: Vectors,
    private readonly models: Models,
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
    const range = await this.database.first<{ least: string | null; most: string | null }>(
      sql`select min(model) as least, max(model) as most from embedding.vectors`,
    );
    return [range?.least, range?.most].some((stored) => stored && stored !== model);
  }

  async remainingIn(workspaceId: string, model: string): Promise<number> {
    if (!(await this.isUnderWay(model))) return 0;
    return this.database.count(
      sql`select count(*) from embedding.vectors where model <> ${model} and workspace_id = ${workspaceId}`,
    );
  }

  private async step(): Promise<boolean> {
    const model = this.models.recall.current?.model;
    if (!model || this.writesInHand > 0 || !(await this.isUnderWay(model))) return false;
    const rows = await this.database.rows<{ id: string }>(sql`
      select memory_id as id from embedding.vectors
      where model <> ${model} and memory_id > ${this.after} order by memory_id limit ${BATCH}`);
    const ids = rows.map(({ id }) => id);
    this.after = ids.at(-1) ?? NIL;
    await this.refresh(ids);
    return ids.length > 0;
  }

  /** A text that the model refuses must not hold back its batch. It is tried again on the next round. */
  private async refresh(ids: string[]): Promise<void> {
    try {
      await this.vectors.refresh(ids);
    } catch (error) {
      if (isOutage(error)) throw error;
      if (ids.length === 1)
        this.log.error('A memory could not be embedded again', error, { memory_id: ids[0] });
      else for (const id of ids) await this.refresh([id]);
    }
  }
}
