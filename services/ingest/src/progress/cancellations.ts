import type { CancellationRow } from '#contracts';
import { sql, type Transaction, type WorkspaceTurn } from '#platform';
import { requireNotCancelled, type Caller, type Cancellation } from '#policy';
import { CANCELLED, closeSources } from './close.js';

const lockName = (workspaceId: string): string => `sources of ${workspaceId}`;

/** Without this, a source could be dated before a cancellation and commit after that was carried out. */
export const holdingOffCancellations = (workspaceId: string): WorkspaceTurn => ({
  workspaceId,
  shared: [lockName(workspaceId)],
});

/** What `carryOutCancellation` runs in. */
export const holdingOffSources = (workspaceId: string): WorkspaceTurn => ({
  workspaceId,
  alone: [lockName(workspaceId)],
});

/** Refuses sources whose subject was erased, or whose key or session was retracted, while they were being read. */
export async function requireNotOvertaken(
  tx: Transaction,
  { workspace, person, key, beganAt }: Caller,
  sources: { subjectKey: string; sessionId?: string; scope?: { id: string } }[],
): Promise<void> {
  const overtaking = await tx.rows<Cancellation>(sql`
    select kind, value, scope_ids from governance.published_cancellations
    where workspace_id = ${workspace.id} and at >= ${beganAt}`);
  const sender = { person_id: person.id, key_id: key?.id ?? null };
  for (const { subjectKey, sessionId, scope } of sources)
    requireNotCancelled(overtaking, {
      ...sender,
      subject_key: subjectKey,
      session_id: sessionId,
      scope_id: scope?.id,
    });
}

/** Deletes an erased subject's sources, or cancels what a retracted key or session still has under way. */
export async function carryOutCancellation(tx: Transaction, id: string): Promise<void> {
  // The time travels as text, since a Date would lose its microseconds.
  const cancellation = await tx.first<Omit<CancellationRow, 'id' | 'at'> & { at: string }>(
    sql`select workspace_id, kind, value, scope_ids, at::text from governance.published_cancellations where id = ${id}`,
  );
  if (!cancellation) return;
  const { workspace_id, kind, value, scope_ids, at } = cancellation;

  const column = {
    subject: sql`subject_key`,
    key: sql`key_id`,
    session: sql`session_id`,
    sender_session: sql`coalesce(key_id, person_id) || '/' || session_id`,
  }[kind];
  const covered = sql`workspace_id = ${workspace_id} and ${column} = ${value} and accepted_at <= ${at}
    ${scope_ids ? sql`and scope_id = any(${scope_ids}::uuid[])` : sql``}`;
  if (kind === 'subject') await tx.run(sql`delete from ingest.sources where ${covered}`);
  else await closeSources(tx, covered, sql`${CANCELLED}`);
}
