import { sqlMigration } from '#platform';

export const ungrounded = sqlMigration(
  'IngestUngrounded1766620800200',
  'alter table ingest.sources add ungrounded int not null default 0',
);
