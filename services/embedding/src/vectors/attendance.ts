import { Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { Chores } from '#platform';
import { Models } from '../models/models.js';
import { ModelRecord } from './model-record.js';

const PAUSE_MS = 2000;

/** Keeps this replica's model on record, and the active one loaded while they differ. */
@Injectable()
export class Attendance implements OnApplicationBootstrap, OnApplicationShutdown {
  private attending: Promise<unknown> | undefined;
  private isOnRecord = false;
  private hasLeft = false;

  constructor(
    private readonly record: ModelRecord,
    private readonly models: Models,
    private readonly chores: Chores,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    this.chores.every(PAUSE_MS, 'attendance', () => (this.attending = this.attend()));
    await this.attending?.catch(() => undefined);
  }

  /** A change of model then need not wait to see that this replica is gone. */
  async onApplicationShutdown(): Promise<void> {
    this.hasLeft = true;
    await this.attending?.catch(() => undefined);
    await this.record.leave().catch(() => undefined);
  }

  /** Only the record says where a model is loaded from, so a model that came late must be in it before its vectors. */
  async untilOnRecord(): Promise<void> {
    if (!this.isOnRecord) await (this.attending = this.attend());
  }

  private async attend(): Promise<void> {
    const own = this.models.recall.latest;
    if (this.hasLeft) return;
    if (!own) return this.standInForOwn();
    const { model, dimensions } = own;
    const { active } = await this.record.attend({ model, dimensions, source: this.models.source });
    this.isOnRecord = true;
    await this.models.keepOutgoing(active?.model === model ? undefined : active);
  }

  /** A new model that does not load, for a mistyped name or key say, must not take the working one out of use. */
  private async standInForOwn(): Promise<void> {
    const { active } = await this.record.roles();
    const isAnother = active && (active.source?.name ?? active.model) !== this.models.source.name;
    await this.models.keepOutgoing(isAnother ? active : undefined);
  }
}
