import { sqlMigration } from '#platform';

export const filenames = sqlMigration(
  'IngestFilenames1766620800163',
  'alter table ingest.sources add filename text',
);
