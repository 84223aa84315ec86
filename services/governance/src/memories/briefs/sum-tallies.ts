import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Chores, Database, sql } from '#platform';

const PAUSE_MS = 5000;
const SCOPES_AT_ONCE = 500;

/** Replaces the rows that writes have added to the tallies with their sums. True when scopes may be left. */
export function sumTallies(database: Database): Promise<boolean> {
  return database.transaction(async (tx) => {
    await tx.lock('memory tallies');
    const scopes = await tx.rows<{ scope_id: string }>(
      sql`select distinct scope_id from governance.memory_tallies where not is_sum limit ${SCOPES_AT_ONCE}`,
    );
    if (scopes.length === 0) return false;
    await tx.run(sql`
      with summed as (
        delete from governance.memory_tallies where scope_id = any(${scopes.map(({ scope_id }) => scope_id)}) returning *)
      insert into governance.memory_tallies (scope_id, type, sensitivity, count, is_sum)
      select scope_id, type, sensitivity, sum(count), true from summed
      group by scope_id, type, sensitivity having sum(count) <> 0`);
    return scopes.length === SCOPES_AT_ONCE;
  });
}

@Injectable()
export class SumTallies implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly chores: Chores,
  ) {}

  onApplicationBootstrap(): void {
    this.chores.every(PAUSE_MS, 'sum tallies', () => sumTallies(this.database));
  }
}
