import { sqlMigration } from '#platform';

export const sharedRefreshes = sqlMigration(
  'GovernanceSharedRefreshes1766620800217',
  'alter table governance.oauth_vouchers add shared_refreshes int not null default 0',
);
