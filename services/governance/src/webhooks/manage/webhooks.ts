import { IsNull, Not } from 'typeorm';
import { notFound, type Webhook, type WebhookDelivery } from '#contracts';
import { requireOwner, type Caller } from '#policy';
import { WebhookDeliveryEntity, WebhookEntity } from '../../entities/index.js';
import { select, type Reader } from '../../shared/index.js';
import type { SealedReceivers } from '../receivers/sealed-receivers.js';

/** The filter for the webhooks that a caller may see and change. */
export function managedBy(caller: Caller) {
  requireOwner(caller, 'manage webhooks');
  return { workspace_id: caller.workspace.id };
}

export async function managedWebhook(reader: Reader, caller: Caller, id: string): Promise<WebhookEntity> {
  const webhook = await select(reader, WebhookEntity, { ...managedBy(caller), id }).getOne();
  if (!webhook) throw notFound('webhook');
  return webhook;
}

const countOf = ({ type, data }: WebhookDeliveryEntity): number =>
  type === 'digest' ? (Object.values(data) as number[]).reduce((sum, count) => sum + count, 0) : 1;

export const presentDelivery = (row: WebhookDeliveryEntity): WebhookDelivery => ({
  id: row.id,
  type: row.type,
  count: countOf(row),
  status: row.status,
  attempts: row.attempts,
  response_status: row.response_status,
  error: row.error,
  last_attempt_at: row.last_attempt_at?.toISOString() ?? null,
  next_attempt_at: row.next_attempt_at?.toISOString() ?? null,
  created_at: row.created_at.toISOString(),
});

function shownAddress(url: string, { format }: WebhookEntity): string {
  const { origin, pathname, search } = new URL(url);
  if (format === 'standard') return `${origin}${pathname}${search && '?…'}`;
  // The end of a long path tells two channels apart, and gives little away.
  return `${origin}/…${pathname.length > 16 ? pathname.slice(-4) : ''}`;
}

export async function presentWebhook(
  reader: Reader,
  receivers: SealedReceivers,
  row: WebhookEntity,
): Promise<Webhook> {
  const receiver = receivers.open(row);
  const own = { webhook_id: row.id };
  const last = await select(reader, WebhookDeliveryEntity, { ...own, last_attempt_at: Not(IsNull()) })
    .orderBy('item.last_attempt_at', 'DESC')
    .limit(1)
    .getOne();
  return {
    id: row.id,
    url: receiver ? shownAddress(receiver.url, row) : '…',
    events: row.events,
    format: row.format,
    pending: await reader.manager.countBy(WebhookDeliveryEntity, { ...own, status: 'pending' }),
    last_delivery: last && presentDelivery(last),
    created_at: row.created_at.toISOString(),
  };
}
