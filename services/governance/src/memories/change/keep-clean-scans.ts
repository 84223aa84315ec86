import { sql, type Database } from '#platform';
import type { RequestTo } from '../../shared/index.js';

/** Bookkeeping: it makes no version, is not logged, and passes over a memory that is being changed. */
export async function keepCleanScans(
  database: Database,
  { input }: RequestTo<'keepCleanScans'>,
): Promise<void> {
  await database.run(sql`
    update governance.memories memory set clean_scan = scan.clean_scan
    from jsonb_to_recordset(${JSON.stringify(input.scans)}::jsonb) as scan(id uuid, clean_scan text)
    where memory.id = scan.id and memory.clean_scan is distinct from scan.clean_scan
      and memory.id = any(array(
        select id from governance.memories where id = any(${input.scans.map(({ id }) => id)}::uuid[])
        for no key update skip locked))`);
}
