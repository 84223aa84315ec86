import { LRUCache } from 'lru-cache';
import sql, { empty, raw } from 'sql-template-tag';
import { VouchError } from '#contracts';
import { callerFrom, keepsAccess, type Caller, type CallerFacts } from '#policy';
import type { Database, Queries } from './database/database.js';

interface Stamped {
  stamp: string;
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
    const read = async <Row extends Stamped>(name: string, more = empty) => {
      const [row] = await queries.prepared<Row>(
        `${name}-by-${by}`,
        sql`
          select (select stamp from governance.published_caller_stamps where id = caller.id) as stamp,
            now()::text as began_at ${more}
          from governance.published_callers caller where ${raw(by)} = ${value}`,
      );
      return row;
    };
    const known = this.known.get(value);
    if (known) {
      const now = await read('find-stamp');
      if (now?.stamp && now.stamp === known.stamp) return { ...known.caller, beganAt: now.began_at };
    }
    const row = await read<Stamped & { facts: CallerFacts }>('find-caller', sql`, facts`);
    if (!row) return undefined;
    const caller = callerFrom(row.facts);
    this.known.set(value, { stamp: row.stamp, caller });
    return { ...caller, beganAt: row.began_at };
  }
}
