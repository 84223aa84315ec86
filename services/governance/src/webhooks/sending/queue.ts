// Whatever here locks both a webhook and its deliveries takes the webhook first, as removing one does.
import { sql, type Database, type Transaction } from '#platform';
import type { WebhookDeliveryEntity } from '../../entities/index.js';
import { ANSWER_WITHIN_MS, type Outcome } from '../receivers/post.js';
import type { Plan } from './retries.js';
import type { Addressee } from './sender.js';

/** After this, the replica that claimed a webhook is taken to have died. */
const CLAIM_SECONDS = (2 * ANSWER_WITHIN_MS) / 1000;
const KEPT = sql`interval '7 days'`;
const FORGOTTEN_AT_ONCE = 5000;

const DUE = sql`status = 'pending' and next_attempt_at <= now()`;

export type Claimed = Addressee & { claim: string };

/** Takes webhooks that have something due. Each has one attempt under way at a time, across all replicas. */
export const claimWebhooks = (database: Database, most: number) =>
  database.rows<Claimed>(sql`
    update governance.webhooks
    set claim = gen_random_uuid(), free_at = now() + make_interval(secs => ${CLAIM_SECONDS})
    where id = any(array(
      select id from governance.webhooks webhook,
        lateral (select from governance.webhook_deliveries where webhook_id = webhook.id and ${DUE} limit 1) as due
      where free_at <= now() order by free_at limit ${most} for no key update of webhook skip locked))
    returning id, sealed, format, claim, (select slug from governance.workspaces where id = workspace_id) as workspace`);

/** The delivery that has been due longest. A digest stops gathering here. */
export function nextDelivery(database: Database, webhook: Claimed) {
  return database.transaction(async (tx) => {
    const held = await tx.run(sql`
      select from governance.webhooks where id = ${webhook.id} and claim = ${webhook.claim} for no key update`);
    if (!held) return undefined;
    const next = await tx.first<WebhookDeliveryEntity>(sql`
      select * from governance.webhook_deliveries where webhook_id = ${webhook.id} and ${DUE}
      order by next_attempt_at, seq limit 1 for update skip locked`);
    return next?.gathering ? closeDigest(tx, next) : next;
  });
}

/** It takes in the digest that is waiting for a retry, so that an outage ends in one message and not in a flood. */
const closeDigest = (tx: Transaction, { id, webhook_id }: WebhookDeliveryEntity) =>
  tx.first<WebhookDeliveryEntity>(sql`
    with earlier as (
      delete from governance.webhook_deliveries
      where webhook_id = ${webhook_id} and status = 'pending' and not gathering returning data)
    update governance.webhook_deliveries
    set gathering = false, data = governance.add_counts(data, coalesce((select data from earlier), '{}'))
    where id = ${id} returning *`);

/** False if the claim ran out and another replica has taken over, or the webhook is gone. */
export const release = async (queries: Database | Transaction, { id, claim }: Claimed, restSeconds: number) =>
  (await queries.run(sql`
    update governance.webhooks set claim = null, free_at = now() + make_interval(secs => ${restSeconds})
    where id = ${id} and claim = ${claim}`)) > 0;

export const recordAttempt = (
  database: Database,
  webhook: Claimed,
  deliveryId: string,
  { response_status, error, status, wait, rest }: Outcome & Plan,
) =>
  database.transaction(async (tx) => {
    if (!(await release(tx, webhook, rest))) return;
    await tx.run(sql`
      update governance.webhook_deliveries
      set status = ${status}, attempts = attempts + 1, response_status = ${response_status}, error = ${error},
          last_attempt_at = now(), next_attempt_at = now() + make_interval(secs => ${wait})
      where id = ${deliveryId}`);
  });

/** For a receiver that has just been seen to work. */
export async function retryNow(tx: Transaction, webhookId: string): Promise<void> {
  await tx.run(sql`update governance.webhooks set free_at = now() where id = ${webhookId} and claim is null`);
  await tx.run(sql`
    update governance.webhook_deliveries set next_attempt_at = now() where id = any(array(
      select id from governance.webhook_deliveries
      where webhook_id = ${webhookId} and status = 'pending' and attempts > 0 for update skip locked))`);
}

/** Pending ones too, which bounds the backlog of a receiver that never answers. True if there may be more. */
export const forgetOldDeliveries = async (database: Database) =>
  (await database.run(sql`
    delete from governance.webhook_deliveries where id = any(array(
      select id from governance.webhook_deliveries where created_at < now() - ${KEPT}
      limit ${FORGOTTEN_AT_ONCE} for update skip locked))`)) === FORGOTTEN_AT_ONCE;
