import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Chores, Database, sql } from '#platform';

const LOOK_EVERY_MS = 5000;

/** Expiry is no write, so nothing else would stop an expired memory from disputing a current one. */
@Injectable()
export class LapseExpiredConflicts implements OnApplicationBootstrap {
  constructor(
    private readonly chores: Chores,
    private readonly database: Database,
  ) {}

  onApplicationBootstrap(): void {
    this.chores.every(LOOK_EVERY_MS, 'lapse expired conflicts', async () => {
      await this.database.run(sql`
        update governance.conflicts set status = 'resolved'
        where status = 'open' and exists (
          select from governance.memories where id in (leading_id, trailing_id) and expires_at <= now())`);
      return false;
    });
  }
}
