import { LRUCache } from 'lru-cache';
import sql, { raw } from 'sql-template-tag';
import { VouchError } from '#contracts';
import { callerFrom, keepsAccess, type Caller, type CallerFacts } from '#policy';
import type { Database, Queries } from './database/database.js';

interface CallerRow {
  stamp: string;
  /** Null while the stamp is the one that is known. */
  facts: CallerFacts | null;
  began_at: string;
}

/** Of all known callers together. This many take about 30 MB. */
const MOST_KNOWN_SCOPES = 100_000;

const unknownToken = () =>
  new VouchError('unauthenticated', 'The token is unknown, expired or revoked. Sign in or use another key.');

/**
 * Looks each credential up afresh, so a revocation holds from the next request on. Its facts list every scope of
 * the workspace, so they are read only when their stamp has changed.
 */
export class Callers {
  private readonly known = new LRUCache<string, { stamp: string; caller: Caller }>({
    maxSize: MOST_KNOWN_SCOPES,
    sizeCalculation: ({ caller }) => caller.scopes.length + 1,
  });

  constructor(private readonly database: Database) {}

  async authenticate(credentialHash: string | undefined): Promise<Caller> {
    if (!credentialHash) {
      throw new VouchError(
        'unauthenticated',
        'Send a key or a sign-in token as "Authorization: Bearer <token>".',
      );
    }
    const caller = await this.lookUp('credential_hash', credentialHash, this.database);
    if (!caller) throw unknownToken();
    return caller;
  }

  /** A key or a person as they stand now, for work done later on their behalf. Undefined once revoked or removed. */
  find(keyOrPersonId: string, queries: Queries = this.database): Promise<Caller | undefined> {
    return this.lookUp('id', keyOrPersonId, queries);
  }

  /** Why a write that is under way must not commit, if its caller has lost any access since it began. */
  async lapseOf(caller: Caller, tx: Queries): Promise<VouchError | undefined> {
    const now = await this.find(caller.credentialId ?? caller.person.id, tx);
    if (!now) return unknownToken();
    if (keepsAccess(caller, now)) return undefined;
    return new VouchError('conflict', 'Your access changed while this write was under way. Send it again.');
  }

  private async lookUp(by: 'id' | 'credential_hash', value: string, queries: Queries) {
    const known = this.known.get(value);
    const [row] = await queries.prepared<CallerRow>(
      `find-caller-by-${by}`,
      sql`
        with found as materialized (
          select (select stamp from governance.published_caller_stamps where id = caller.id) as stamp
          from governance.published_callers caller where ${raw(by)} = ${value})
        select stamp, now()::text as began_at,
          case when stamp = ${known?.stamp ?? null} then null
            else (select facts from governance.published_callers where ${raw(by)} = ${value}) end as facts
        from found`,
    );
    const caller = row?.facts ? callerFrom(row.facts) : known?.caller;
    if (!row || !caller) return undefined;
    if (row.facts) this.known.set(value, { stamp: row.stamp, caller });
    return { ...caller, beganAt: row.began_at };
  }
}
