import sql from 'sql-template-tag';
import { VouchError } from '#contracts';
import { callerFrom, type Caller, type CallerFacts } from '#policy';
import type { Database } from './database/database.js';

interface CallerRow {
  facts: CallerFacts;
}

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
      sql`select facts from governance.published_callers where credential_hash = ${credentialHash}`,
    );
    if (!row) {
      throw new VouchError(
        'unauthenticated',
        'The token is unknown, expired or revoked. Sign in or use another key.',
      );
    }
    return callerFrom(row.facts);
  }

  /** A key or a person as they stand now, for work done later on their behalf. Undefined once revoked or removed. */
  async find(keyOrPersonId: string): Promise<Caller | undefined> {
    const [row] = await this.database.prepared<CallerRow>(
      'find-caller',
      sql`select facts from governance.published_callers where id = ${keyOrPersonId}`,
    );
    return row && callerFrom(row.facts);
  }
}
