import { Injectable } from '@nestjs/common';
import { Webhook } from 'standardwebhooks';
import { Settings } from '#platform';
import type { WebhookEntity } from '../../entities/index.js';
import { GovernanceSettings } from '../../shared/index.js';
import { ANSWER_WITHIN_MS, post, unanswered, type Outcome } from '../receivers/post.js';
import { SealedReceivers } from '../receivers/sealed-receivers.js';
import { bodyOf, type Told } from './bodies.js';

export type Addressee = Pick<WebhookEntity, 'id' | 'sealed' | 'format'> & { workspace: string };

/** Signs a delivery and makes one attempt at it. */
@Injectable()
export class Sender {
  constructor(
    private readonly receivers: SealedReceivers,
    private readonly settings: Settings,
    private readonly governance: GovernanceSettings,
  ) {}

  /** `cutOff` ends the attempt early. */
  async send(webhook: Addressee, told: Told, cutOff = new AbortController()): Promise<Outcome> {
    const receiver = this.receivers.open(webhook);
    if (!receiver) return unanswered('VOUCH_SECRET does not open this webhook. Remove it and add it again.');
    const { publicUrl } = this.settings;
    const body = bodyOf(webhook.format, told, { workspace: webhook.workspace, publicUrl });
    const now = new Date();
    const headers = {
      'content-type': 'application/json',
      'user-agent': 'Vouch',
      'webhook-id': told.id,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': new Webhook(receiver.secret).sign(told.id, now, body),
    };
    const allowed = this.governance.values.VOUCH_WEBHOOK_ALLOWED_HOSTS ?? [];
    const timer = setTimeout(() => cutOff.abort(), ANSWER_WITHIN_MS);
    const outcome = await post(new URL(receiver.url), { headers, body }, { allowed, signal: cutOff.signal });
    clearTimeout(timer);
    return outcome;
  }
}
