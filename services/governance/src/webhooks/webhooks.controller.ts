import { Controller } from '@nestjs/common';
import { Answers } from '#bus';
import * as contracts from '#contracts';
import { Database } from '#platform';
import { Transactions, type AnswerTo, type RequestTo } from '../shared/index.js';
import { AddWebhook } from './manage/add-webhook.js';
import { listDeliveries } from './manage/list-deliveries.js';
import { listWebhooks } from './manage/list-webhooks.js';
import { removeWebhook } from './manage/remove-webhook.js';
import { testWebhook } from './manage/test-webhook.js';
import { SealedReceivers } from './receivers/sealed-receivers.js';
import { Sender } from './sending/sender.js';

@Controller()
export class WebhooksController {
  constructor(
    private readonly addWebhook: AddWebhook,
    private readonly database: Database,
    private readonly receivers: SealedReceivers,
    private readonly sender: Sender,
    private readonly transactions: Transactions,
  ) {}

  @Answers(contracts.listWebhooks)
  onListWebhooks(request: RequestTo<'listWebhooks'>): AnswerTo<'listWebhooks'> {
    return listWebhooks(this.database, this.receivers, request);
  }

  @Answers(contracts.addWebhook)
  onAddWebhook(request: RequestTo<'addWebhook'>): AnswerTo<'addWebhook'> {
    return this.addWebhook.run(request);
  }

  @Answers(contracts.removeWebhook)
  onRemoveWebhook(request: RequestTo<'removeWebhook'>) {
    return removeWebhook(this.transactions, request);
  }

  @Answers(contracts.testWebhook)
  onTestWebhook(request: RequestTo<'testWebhook'>): AnswerTo<'testWebhook'> {
    return testWebhook(this.transactions, this.sender, request);
  }

  @Answers(contracts.listWebhookDeliveries)
  onListDeliveries(request: RequestTo<'listWebhookDeliveries'>): AnswerTo<'listWebhookDeliveries'> {
    return listDeliveries(this.database, request);
  }
}
