import { sqlMigration } from '#platform';

export const warnings = sqlMigration(
  'IngestWarnings1766620800317',
  `alter table ingest.sources add warnings text[] not null default '{}'`,
);
