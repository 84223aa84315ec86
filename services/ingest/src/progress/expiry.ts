import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Chores, Database, sql } from '#platform';
import { closeSources } from './close.js';

const EVERY_MS = 10 * 60_000;
const EXPIRED = ' Its text was erased after seven days; send it again.';

/** A failed source keeps its text for a week, so that it can be replayed. */
@Injectable()
export class Expiry implements OnModuleInit {
  constructor(
    private readonly chores: Chores,
    private readonly database: Database,
  ) {}

  onModuleInit(): void {
    this.chores.every(EVERY_MS, 'expiry', () =>
      closeSources(
        this.database,
        sql`status = 'failed' and extracted_at is null and failed_at < now() - interval '7 days'`,
        sql`failure || ${EXPIRED}`,
      ),
    );
  }
}
