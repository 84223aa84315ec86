import type { Webhook } from '#contracts';
import type { Database } from '#platform';
import { WebhookEntity } from '../../entities/index.js';
import { pageBy, select, type RequestTo } from '../../shared/index.js';
import type { SealedReceivers } from '../receivers/sealed-receivers.js';
import { managedBy, presentWebhook } from './webhooks.js';

export async function listWebhooks(
  database: Database,
  receivers: SealedReceivers,
  { caller, input }: RequestTo<'listWebhooks'>,
) {
  const page = await pageBy('id', 'DESC', input, select(database, WebhookEntity, managedBy(caller)));
  const items: Webhook[] = [];
  for (const row of page.items) items.push(await presentWebhook(database, receivers, row));
  return { ...page, items };
}
