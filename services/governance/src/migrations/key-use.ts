import { sqlMigration } from '#platform';

export const keyUse = sqlMigration(
  'GovernanceKeyUse1766620800163',
  'alter table governance.keys add last_used_at timestamptz',
);
