import { Injectable } from '@nestjs/common';
import { VouchError } from '#contracts';
import { sql } from '#platform';
import { ProposalEntity } from '../../entities/index.js';
import { GovernanceSettings, WorkspaceTransaction, type Reader } from '../../shared/index.js';
import { aboutProposal, ANNOUNCED, type Announced } from './proposals.js';

/** A key's waiting proposals are bounded, so that one assistant cannot bury its reviewers. */
@Injectable()
export class Quotas {
  private readonly perKey: number;
  private readonly perSession: number;

  constructor({ values }: GovernanceSettings) {
    this.perKey = values.VOUCH_MAX_WAITING_PER_KEY;
    this.perSession = values.VOUCH_MAX_WAITING_PER_SESSION;
  }

  /** A key's proposals span scopes and subjects, so whatever counts them in order to add one holds this. */
  lock(tx: WorkspaceTransaction, keyId: string): Promise<void> {
    return tx.raw.lock(`proposals of ${keyId}`);
  }

  /** The session of each proposal that a key has waiting. */
  async waitingOf({ manager }: Reader, key_id: string): Promise<(string | null)[]> {
    const where = { key_id, status: 'pending_review' as const };
    const waiting = await manager.find(ProposalEntity, { select: { id: true, session_id: true }, where });
    return waiting.map(({ session_id }) => session_id);
  }

  /** Why there is no room beside those `waiting` for one more of this session, if there is none. */
  refusal(waiting: (string | null)[], sessionId: string | null): VouchError | undefined {
    const full = (holder: string, limit: number) =>
      new VouchError(
        'quota_exceeded',
        `This ${holder} has ${limit} proposals waiting, which is its limit. Ask a person to review them, then try again.`,
      );
    if (waiting.length >= this.perKey) return full('key', this.perKey);
    const inSession = waiting.filter((other) => other !== null && other === sessionId).length;
    return inSession >= this.perSession ? full('session', this.perSession) : undefined;
  }

  /** Lets held proposals into the room that these keys now have: the oldest source first, and its best first. */
  async release(tx: WorkspaceTransaction, keyIds: (string | null)[]): Promise<void> {
    // In one order, or two writes could each hold a key that the other waits for.
    for (const keyId of [...new Set(keyIds)].sort()) {
      if (!keyId) continue;
      await this.lock(tx, keyId);
      const released = await tx.raw.rows<Announced>(sql`
        with queue as (
          select id, status, session_id, created_at, seq,
            row_number() over (partition by session_id order by status = 'held', created_at, seq desc) as place
          from governance.candidates where key_id = ${keyId} and status in ('pending_review', 'held'))
        update governance.candidates set status = 'pending_review'
        where id = any(array(
          select id from queue where status = 'held' and (session_id is null or place <= ${this.perSession})
          order by created_at, seq desc
          limit greatest(0, ${this.perKey} - (select count(*) from queue where status = 'pending_review'))))
        returning ${ANNOUNCED}`);
      for (const proposal of released) tx.emit('memory.proposed', proposal.id, aboutProposal(proposal));
    }
  }
}
