import { Injectable } from '@nestjs/common';
import { VouchError, type MemoryRow } from '#contracts';
import { sql } from '#platform';
import type { Change } from '../ledger.js';
import { GovernanceSettings } from '../settings.js';

type Place = Pick<MemoryRow, 'scope_id' | 'subject_key'>;

/** Every hot memory goes into every context block, so their number is bounded. */
@Injectable()
export class HotTier {
  constructor(private readonly settings: GovernanceSettings) {}

  /** `unsaved` are the memories that this change is about to make hot. */
  async hasRoom({ tx }: Change, place: Place, unsaved: Place[] = []): Promise<boolean> {
    const saved = await tx.count(sql`
      select count(*) from governance.memories
      where scope_id = ${place.scope_id} and subject_key = ${place.subject_key} and tier = 'hot' and is_current`);
    const beside = unsaved.filter(
      (other) => other.scope_id === place.scope_id && other.subject_key === place.subject_key,
    );
    return saved + beside.length < this.settings.values.VOUCH_MAX_HOT;
  }

  async requireRoom(change: Change, place: Place, unsaved: Place[] = []): Promise<void> {
    if (await this.hasRoom(change, place, unsaved)) return;
    throw new VouchError(
      'quota_exceeded',
      `tier: a scope holds at most ${this.settings.values.VOUCH_MAX_HOT} hot memories for each subject. Make one warm first.`,
    );
  }
}
