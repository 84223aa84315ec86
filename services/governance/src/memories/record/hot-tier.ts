import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import { Sensitivity, VouchError, type MemoryRow } from '#contracts';
import type { Caller } from '#policy';
import { MemoryEntity } from '../../entities/index.js';
import { GovernanceSettings, WorkspaceTransaction, type Reader } from '../../shared/index.js';
import { NOT_EXPIRED } from './find-memories.js';
import type { MemoryState } from './revisions.js';

type Place = Pick<MemoryRow, 'scope_id' | 'subject_key'>;

/** Every hot memory goes into every context block, so their number is bounded. */
@Injectable()
export class HotTier {
  constructor(private readonly settings: GovernanceSettings) {}

  /**
   * `unsaved` are the memories that this transaction is about to make hot. Only the `readable` count,
   * or the answer would tell of the others.
   */
  private async hasRoom(
    tx: Reader,
    { scope_id, subject_key }: Place,
    unsaved: Place[],
    readable: Sensitivity[],
  ): Promise<boolean> {
    const saved = await tx.manager.countBy(MemoryEntity, {
      scope_id,
      subject_key,
      ...NOT_EXPIRED,
      tier: 'hot',
      sensitivity: In(readable),
      is_current: true,
    });
    const beside = unsaved.filter(
      (other) => other.scope_id === scope_id && other.subject_key === subject_key,
    );
    return saved + beside.length < this.settings.values.VOUCH_MAX_HOT;
  }

  /** Adds a hot memory to `unsaved`, or makes it warm where there is no room. */
  async admitOrDemote(
    tx: Reader,
    memory: MemoryState,
    unsaved: Place[] = [],
    readable: Sensitivity[] = Sensitivity.options,
  ): Promise<void> {
    if (memory.tier !== 'hot') return;
    if (await this.hasRoom(tx, memory, unsaved, readable)) unsaved.push(memory);
    else memory.tier = 'warm';
  }

  async requireRoom(
    tx: WorkspaceTransaction,
    caller: Caller,
    place: Place,
    unsaved: Place[] = [],
  ): Promise<void> {
    if (await this.hasRoom(tx, place, unsaved, caller.sensitivities)) return;
    const limit = `a scope holds at most ${this.settings.values.VOUCH_MAX_HOT} hot memories for each subject`;
    throw new VouchError('quota_exceeded', `tier: ${limit}. Make one warm first.`);
  }
}
