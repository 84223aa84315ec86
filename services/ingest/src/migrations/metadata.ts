import { sqlMigration } from '#platform';

export const metadata = sqlMigration(
  'IngestMetadata1766620800340',
  `
  alter table ingest.sources add metadata jsonb;

  create or replace view ingest.published_sources as
    select id, workspace_id, workspace_slug, kind, status, scope_id, subject, subject_key, session_id, person_id,
           person_name, key_id, skip_review, confidential, title, occurred_at, accepted_at, metadata
    from ingest.sources;
  `,
);
