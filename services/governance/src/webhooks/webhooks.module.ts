import { Module } from '@nestjs/common';
import { AddWebhook } from './manage/add-webhook.js';
import { SealedReceivers } from './receivers/sealed-receivers.js';
import { Dispatcher } from './sending/dispatcher.js';
import { Sender } from './sending/sender.js';
import { WebhooksController } from './webhooks.controller.js';

@Module({ controllers: [WebhooksController], providers: [AddWebhook, Dispatcher, SealedReceivers, Sender] })
export class WebhooksModule {}
