import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { v7 as uuid } from 'uuid';
import { VouchError } from '#contracts';
import { WebhookEntity } from '../../entities/index.js';
import { GovernanceSettings, Transactions, type RequestTo } from '../../shared/index.js';
import { findAddresses, NOT_ALLOWED, PrivateAddress } from '../receivers/find-addresses.js';
import { SealedReceivers } from '../receivers/sealed-receivers.js';
import { managedBy, managedWebhook, presentWebhook } from './webhooks.js';

const MOST_WEBHOOKS = 20;

@Injectable()
export class AddWebhook {
  constructor(
    private readonly transactions: Transactions,
    private readonly receivers: SealedReceivers,
    private readonly settings: GovernanceSettings,
  ) {}

  async run(request: RequestTo<'addWebhook'>) {
    const { caller, input } = request;
    const own = managedBy(caller);
    const { url, format } = input;
    const events = [...new Set(input.events)];

    let secret = null as string | null;
    const added = await this.transactions.prepareAndWrite(
      request,
      () => this.requirePermitted(new URL(url)),
      async (tx) => {
        if ((await tx.manager.countBy(WebhookEntity, own)) >= MOST_WEBHOOKS)
          throw new VouchError(
            'quota_exceeded',
            `A workspace has at most ${MOST_WEBHOOKS} webhooks. Remove one first.`,
          );
        const id = uuid();
        secret = `whsec_${randomBytes(32).toString('base64')}`;
        const sealed = this.receivers.seal(id, { url, secret });
        await tx.manager.insert(WebhookEntity, { ...own, id, sealed, events, format });
        tx.emit('webhook.added', id, { webhook_id: id, format, events });
        return { id };
      },
    );
    const { database } = this.transactions;
    const webhook = await managedWebhook(database, caller, added.id);
    return { ...(await presentWebhook(database, this.receivers, webhook)), secret };
  }

  /** Tells the owner early. Each attempt checks again, so a name that is not found yet may pass. */
  private async requirePermitted(url: URL): Promise<void> {
    try {
      await findAddresses(url, this.settings.values.VOUCH_WEBHOOK_ALLOWED_HOSTS ?? []);
    } catch (error) {
      throw error instanceof PrivateAddress
        ? new VouchError('invalid_request', `url: ${NOT_ALLOWED}`)
        : error;
    }
  }
}
