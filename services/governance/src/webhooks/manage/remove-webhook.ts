import { notFound } from '#contracts';
import { WebhookEntity } from '../../entities/index.js';
import type { RequestTo, Transactions } from '../../shared/index.js';
import { managedBy } from './webhooks.js';

export async function removeWebhook(transactions: Transactions, request: RequestTo<'removeWebhook'>) {
  const webhook = { ...managedBy(request.caller), id: request.input.id };
  await transactions.write(request, async (tx) => {
    const { affected } = await tx.manager.delete(WebhookEntity, webhook);
    if (!affected) throw notFound('webhook');
    tx.emit('webhook.removed', webhook.id, { webhook_id: webhook.id });
  });
}
