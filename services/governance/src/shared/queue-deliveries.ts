import type { NewEvent } from '#bus';
import { WebhookEvent } from '#contracts';
import { sql, type Transaction } from '#platform';

/** A digest leaves when its burst has been over for this long, or at the latest when it is a minute old. */
const QUIET = sql`interval '10 seconds'`;
const LONGEST_GATHERING = sql`interval '1 minute'`;

const OFFERED = new Set<string>(WebhookEvent.options);

/** Deliveries commit with the change that they tell of, so none is lost or queued twice. `digest` counts events by name. */
export async function queueDeliveries(
  tx: Transaction,
  workspaceId: string,
  events: NewEvent[],
  digest: Record<string, number>,
) {
  const offered = events
    .filter(({ name }) => OFFERED.has(name))
    .map(({ name, data, actor }, place) => ({ place, name, data: { ...data, actor } }));
  if (offered.length === 0 && !Object.keys(digest).some((name) => OFFERED.has(name))) return;
  await tx.prepared(
    'queue-deliveries',
    sql`
      with wanted as (
        select webhook.id as webhook_id, format, place, name, data
        from governance.webhooks webhook
        join jsonb_to_recordset(${JSON.stringify(offered)}::jsonb) as event (place int, name text, data jsonb)
          on name = any(events)
        where workspace_id = ${workspaceId}
      ), singly as (
        insert into governance.webhook_deliveries (webhook_id, type, data, next_attempt_at)
        select webhook_id, name, data, now() from wanted where format = 'standard' order by place
      )
      insert into governance.webhook_deliveries as digest (webhook_id, type, data, gathering, next_attempt_at)
      select webhook.id, 'digest', jsonb_object_agg(name, count), true, clock_timestamp() + ${QUIET}
      from governance.webhooks webhook
      join jsonb_each(${JSON.stringify(digest)}::jsonb) as counted (name, count) on name = any(events)
      where workspace_id = ${workspaceId} and format = 'slack'
      group by webhook.id order by webhook.id
      on conflict (webhook_id) where gathering do update
      set data = governance.add_counts(digest.data, excluded.data),
          next_attempt_at = least(excluded.next_attempt_at, digest.created_at + ${LONGEST_GATHERING})`,
  );
}
