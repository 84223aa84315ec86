import { Webhook } from 'standardwebhooks';
import { onTestFinished } from 'vitest';
import { eventually, startReceiver } from '../../testing/e2e/index.js';

export const answering = (status, headers?) => (response) => response.writeHead(status, headers).end();

/** A receiver that ends with the test, after the owner's webhooks, so that no retry goes to a port that it has left. */
export async function receiverFor(owner, respond?) {
  const receiver = await startReceiver(respond);
  onTestFinished(async () => {
    for (const { id } of await owner.all('/webhooks')) await owner.delete(`/webhooks/${id}`);
    receiver.close();
  });
  return receiver;
}

export async function addWebhook(owner, { respond, path = '', ...fields } = {}) {
  const receiver = await receiverFor(owner, respond);
  const webhook = { url: receiver.url + path, events: ['memory.proposed'], ...fields };
  const { id, secret } = await owner.ok.post('/webhooks', webhook);
  return Object.assign(receiver, {
    id,
    secret,
    deliveries: () => owner.all(`/webhooks/${id}/deliveries`),
    /** The bodies, with their signatures checked, once there are this many. */
    async heard(count) {
      await eventually(() => receiver.requests.length >= count);
      return receiver.requests.map(({ body, headers }) => new Webhook(secret).verify(body, headers));
    },
  });
}
