import { Module } from '@nestjs/common';
import type { ServiceDefinition } from '#bus';
import { EventCursors } from './events/event-cursors.js';
import { WatchEvents } from './events/watch-events.js';
import { HearEvents } from './hear-events.js';
import { AppendEntries } from './log/append-entries.js';
import { Chain } from './log/chain.js';
import { ListEntries } from './log/list-entries.js';
import { VerifyChain } from './log/verify-chain.js';
import { auditMigration } from './migration.js';
import { ListRecalls } from './receipts/list-recalls.js';
import { Receipts } from './receipts/receipts.js';
import { auditSettings } from './settings.js';

@Module({
  controllers: [HearEvents, ListEntries, VerifyChain, ListRecalls, WatchEvents],
  providers: [Chain, AppendEntries, Receipts, EventCursors],
})
class AuditModule {}

export const auditService: ServiceDefinition = {
  name: 'audit',
  module: AuditModule,
  settings: auditSettings,
  store: { migrations: [auditMigration] },
};
