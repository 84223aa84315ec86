import { sqlMigration } from '#platform';

export const upkeepMigration = sqlMigration(
  'SearchUpkeep1766620800411',
  `create table search.upkeep (
     is_the_row boolean primary key default true check (is_the_row),
     replica uuid,
     until timestamptz not null default '-infinity',
     state text not null default 'whole'
   );`,
);
