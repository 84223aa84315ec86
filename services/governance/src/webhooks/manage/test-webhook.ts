import { v7 as uuid } from 'uuid';
import { WebhookDeliveryEntity } from '../../entities/index.js';
import type { RequestTo, Transactions } from '../../shared/index.js';
import type { Told } from '../sending/bodies.js';
import { retryNow } from '../sending/queue.js';
import type { Sender } from '../sending/sender.js';
import { managedWebhook, presentDelivery } from './webhooks.js';

export async function testWebhook(
  transactions: Transactions,
  sender: Sender,
  request: RequestTo<'testWebhook'>,
) {
  const { caller, input } = request;
  const webhook = await managedWebhook(transactions.database, caller, input.id);
  const webhook_id = webhook.id;
  const told: Told = { id: uuid(), type: 'webhook.test', data: { webhook_id }, created_at: new Date() };

  const { id } = await transactions.prepareAndWrite(
    request,
    () => sender.send({ ...webhook, workspace: caller.workspace.slug }, told),
    async (tx, { response_status, error }) => {
      // It may have been removed while the receiver was being waited for.
      await managedWebhook(tx, caller, webhook_id);
      const status = error ? 'failed' : 'delivered';
      const attempt = { attempts: 1, response_status, error, last_attempt_at: () => 'now()' };
      await tx.manager.insert(WebhookDeliveryEntity, { ...told, ...attempt, webhook_id, status });
      if (!error) await retryNow(tx.raw, webhook_id);
      tx.emit('webhook.tested', webhook_id, { webhook_id, status });
      return { id: told.id };
    },
  );
  return presentDelivery(await transactions.database.manager.findOneByOrFail(WebhookDeliveryEntity, { id }));
}
