import { sqlMigration } from '#platform';

export const formerScopes = sqlMigration(
  'GovernanceFormerScopes1766620800164',
  'alter table governance.memory_versions add former_scope_id uuid',
);
