import sql from 'sql-template-tag';
import { VouchError } from '#contracts';
import { callerFrom, keepsAccess, type Caller, type CallerFacts } from '#policy';
import type { Database, Queries } from './database/database.js';

interface CallerRow {
  facts: CallerFacts;
  began_at: string;
}

const callerIn = ({ facts, began_at }: CallerRow): Caller => ({ ...callerFrom(facts), beganAt: began_at });

const unknownToken = () =>
  new VouchError('unauthenticated', 'The token is unknown, expired or revoked. Sign in or use another key.');

/** Reads `governance.published_callers` afresh every time, so a revocation holds from the next request on. */
export class Callers {
  constructor(private readonly database: Database) {}

  async authenticate(credentialHash: string | undefined): Promise<Caller> {
    if (!credentialHash) {
      throw new VouchError(
        'unauthenticated',
        'Send a key or a sign-in token as "Authorization: Bearer <token>".',
      );
    }
    const [row] = await this.database.prepared<CallerRow>(
      'authenticate',
      sql`select facts, now()::text as began_at from governance.published_callers where credential_hash = ${credentialHash}`,
    );
    if (!row) throw unknownToken();
    return callerIn(row);
  }

  /** A key or a person as they stand now, for work done later on their behalf. Undefined once revoked or removed. */
  async find(keyOrPersonId: string, queries: Queries = this.database): Promise<Caller | undefined> {
    const [row] = await queries.prepared<CallerRow>(
      'find-caller',
      sql`select facts, now()::text as began_at from governance.published_callers where id = ${keyOrPersonId}`,
    );
    return row && callerIn(row);
  }

  /** Why a write that is under way must not commit, if its caller has lost any access since it began. */
  async lapseOf(caller: Caller, tx: Queries): Promise<VouchError | undefined> {
    const now = await this.find(caller.credentialId ?? caller.person.id, tx);
    if (!now) return unknownToken();
    if (keepsAccess(caller, now)) return undefined;
    return new VouchError('conflict', 'Your access changed while this write was under way. Send it again.');
  }
}
