import type { ServiceDefinition } from '#bus';
import { accessEntities } from './access/entities.js';
import { GovernanceModule } from './governance.module.js';
import { initial } from './migrations/initial.js';
import { memoryView } from './migrations/memory-view.js';
import { oauth } from './migrations/oauth.js';
import { origins } from './migrations/origins.js';
import { governanceSettings } from './settings.js';

export const governanceService: ServiceDefinition = {
  name: 'governance',
  module: GovernanceModule,
  settings: governanceSettings,
  store: { entities: accessEntities, migrations: [initial, oauth, origins, memoryView] },
};
