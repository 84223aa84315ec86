import { createHash, createHmac } from 'node:crypto';

/** How a bearer token is stored and passed between services. Tokens are random, so a fast hash is enough. */
export const hashCredential = (token: string): string => createHash('sha256').update(token).digest('hex');

/** Hashes keyed with `VOUCH_SECRET`, so that a guessed text cannot be confirmed from the database alone. */
export class KeyedHasher {
  constructor(private readonly secret: string) {}

  /** `purpose` keeps one use from ever matching another. */
  hash(purpose: string, ...parts: unknown[]): string {
    return createHmac('sha256', this.secret)
      .update(JSON.stringify([purpose, ...parts]))
      .digest('hex');
  }

  /** What stands for a subject outside Postgres and in filters; '' without one. */
  subjectKey(workspaceId: string, subject: string | null | undefined): string {
    return subject ? this.hash('subject', workspaceId, subject).slice(0, 32) : '';
  }
}
