import type { Database } from '#platform';
import { WebhookDeliveryEntity } from '../../entities/index.js';
import { pageBy, select, type RequestTo } from '../../shared/index.js';
import { managedWebhook, presentDelivery } from './webhooks.js';

export async function listDeliveries(
  database: Database,
  { caller, input }: RequestTo<'listWebhookDeliveries'>,
) {
  const { id } = await managedWebhook(database, caller, input.id);
  const page = await pageBy(
    'seq',
    'DESC',
    input,
    select(database, WebhookDeliveryEntity, { webhook_id: id }),
  );
  return { ...page, items: page.items.map(presentDelivery) };
}
