import { Injectable } from '@nestjs/common';
import { VouchError } from '#contracts';
import { sql } from '#platform';
import type { Change } from '../ledger.js';
import { GovernanceSettings } from '../settings.js';
import { aboutCandidate, ANNOUNCED, type Announced } from './record.js';

/** A key's waiting proposals are bounded, so that one assistant cannot bury its reviewers. */
@Injectable()
export class Quotas {
  private readonly perKey: number;
  private readonly perSession: number;

  constructor({ values }: GovernanceSettings) {
    this.perKey = values.VOUCH_MAX_WAITING_PER_KEY;
    this.perSession = values.VOUCH_MAX_WAITING_PER_SESSION;
  }

  /** A function that takes one place for a proposal of a session, or returns why there is none. */
  async placesOf(
    { tx }: Change,
    keyId: string | null,
  ): Promise<(sessionId: string | null) => VouchError | undefined> {
    if (!keyId) return () => undefined;
    const rows = await tx.rows<{ session_id: string | null }>(
      sql`select session_id from governance.candidates where key_id = ${keyId} and status = 'pending_review'`,
    );
    const waiting = rows.map(({ session_id }) => session_id);
    const full = (what: string) =>
      new VouchError('quota_exceeded', `${what} Ask a person to review them, then try again.`);
    return (sessionId) => {
      if (waiting.length >= this.perKey)
        return full(`This key has ${this.perKey} proposals waiting, which is its limit.`);
      if (sessionId !== null && waiting.filter((other) => other === sessionId).length >= this.perSession) {
        return full(`This session has ${this.perSession} proposals waiting, which is its limit.`);
      }
      waiting.push(sessionId);
      return undefined;
    };
  }

  /** Lets held candidates into the room that these keys now have: the oldest source first, and its best first. */
  async release(change: Change, keyIds: (string | null)[]): Promise<void> {
    for (const keyId of new Set(keyIds)) {
      if (!keyId) continue;
      const released = await change.tx.rows<Announced>(sql`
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
      for (const candidate of released)
        change.emit('memory.proposed', candidate.id, aboutCandidate(candidate));
    }
  }
}
