import { sql, type Sql } from '#platform';
import type { Change } from '../ledger.js';
import { aboutCandidate, ANNOUNCED, type Announced } from './record.js';

/** Rejects the waiting and held proposals that match. Their text goes, and only the keyed fingerprint stays. */
export async function rejectWhere(change: Change, which: Sql): Promise<Announced[]> {
  const rejected = await change.tx.rows<Announced>(sql`
    update governance.candidates
    set status = 'rejected', reviewed_at = now(), content = null, content_hash = null, evidence = '[]', tags = '{}',
      similar_ids = '{}'
    where workspace_id = ${change.workspace.id} and status in ('pending_review', 'held') and ${which}
    returning ${ANNOUNCED}`);
  for (const candidate of rejected) change.emit('memory.rejected', candidate.id, aboutCandidate(candidate));
  return rejected;
}
