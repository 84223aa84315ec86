import { Global, Module } from '@nestjs/common';
import type { ServiceDefinition } from '#bus';
import { MemoryGuard } from '#recall';
import * as entities from './entities/index.js';
import { IdentityModule } from './identity/identity.module.js';
import { MemoriesModule } from './memories/memories.module.js';
import { briefLookups } from './migrations/brief-lookups.js';
import { callerStamps } from './migrations/caller-stamps.js';
import { cleanScans } from './migrations/clean-scans.js';
import { formerScopes } from './migrations/former-scopes.js';
import { initial } from './migrations/initial.js';
import { keyUse } from './migrations/key-use.js';
import { memoryTimes } from './migrations/memory-times.js';
import { memoryView } from './migrations/memory-view.js';
import { metadata } from './migrations/metadata.js';
import { oauth } from './migrations/oauth.js';
import { origins } from './migrations/origins.js';
import { restatements } from './migrations/restatements.js';
import { sharedRefreshes } from './migrations/shared-refreshes.js';
import { subjectList } from './migrations/subject-list.js';
import { subjectPostings } from './migrations/subject-postings.js';
import { subjectTimes } from './migrations/subject-times.js';
import { subjectTrust } from './migrations/subject-trust.js';
import { tagLookups } from './migrations/tag-lookups.js';
import { verdicts } from './migrations/verdicts.js';
import { webhooks } from './migrations/webhooks.js';
import { OperatorModule } from './operator/operator.module.js';
import { PortabilityModule } from './portability/portability.module.js';
import { ReviewModule } from './review/review.module.js';
import { GovernanceSettings, governanceSettings, Transactions } from './shared/index.js';
import { WebhooksModule } from './webhooks/webhooks.module.js';

export { resetPassword } from './operator/reset-password.js';

@Global()
@Module({
  imports: [IdentityModule, MemoriesModule, ReviewModule, PortabilityModule, WebhooksModule, OperatorModule],
  providers: [GovernanceSettings, MemoryGuard, Transactions],
  exports: [GovernanceSettings, MemoryGuard, Transactions],
})
class GovernanceModule {}

export const governanceService: ServiceDefinition = {
  name: 'governance',
  module: GovernanceModule,
  settings: governanceSettings,
  store: {
    entities: Object.values(entities),
    migrations: [
      initial,
      oauth,
      origins,
      memoryView,
      memoryTimes,
      verdicts,
      restatements,
      keyUse,
      formerScopes,
      sharedRefreshes,
      webhooks,
      subjectTrust,
      subjectList,
      metadata,
      cleanScans,
      subjectPostings,
      callerStamps,
      briefLookups,
      tagLookups,
      subjectTimes,
    ],
  },
};
