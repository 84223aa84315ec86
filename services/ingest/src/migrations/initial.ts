import { sqlMigration } from '#platform';

export const initial = sqlMigration(
  'Ingest1766620800100',
  `
  create table ingest.sources (
    id uuid primary key,
    seq bigint generated always as identity,
    workspace_id uuid not null,
    workspace_slug text not null,
    kind text not null,
    scope_id uuid,
    scope text,
    subject text,
    subject_key text not null,
    session_id text,
    person_id uuid not null,
    person_name text not null,
    key_id uuid,
    skip_review boolean not null,
    confidential boolean not null,
    title text,
    speakers text[] not null,
    message_count int not null,
    new_chunks int not null,
    proposed int not null default 0,
    held int not null default 0,
    stored int not null default 0,
    already_known int not null default 0,
    cut int not null default 0,
    occurred_at timestamptz not null,
    accepted_at timestamptz not null default clock_timestamp(),
    -- Each fact fills its own columns and the status follows from them, so their order does not matter.
    extracted_at timestamptz,
    filed_at timestamptz,
    failed_at timestamptz,
    failure text,
    -- Why it can never finish: it was refused or cancelled, or its text expired.
    closed_reason text,
    status text not null generated always as (
      case
        when closed_reason is not null then 'failed'
        when extracted_at is not null and filed_at is not null then 'done'
        when filed_at is null and failed_at > coalesce(extracted_at, '-infinity') then 'failed'
        when extracted_at is not null or filed_at is not null then 'extracting'
        else 'queued'
      end) stored
  );
  create index on ingest.sources (workspace_id, seq);
  create index on ingest.sources (workspace_id, session_id) where session_id is not null;
  create index on ingest.sources (subject_key) where subject_key <> '';
  create index on ingest.sources (workspace_id) where status <> 'done' and closed_reason is null;

  create table ingest.chunks (
    source_id uuid not null references ingest.sources on delete cascade,
    position int not null,
    turn int not null,
    speaker text,
    role text,
    text text not null,
    at timestamptz,
    is_new boolean not null,
    primary key (source_id, position)
  ) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000);

  create table ingest.chunk_hashes (
    hash bytea not null,
    source_id uuid not null references ingest.sources on delete cascade,
    primary key (hash, source_id)
  );
  create index on ingest.chunk_hashes (source_id);

  create view ingest.published_sources as
    select id, workspace_id, workspace_slug, kind, status, scope_id, subject, subject_key, session_id, person_id,
           person_name, key_id, skip_review, confidential, title, occurred_at, accepted_at
    from ingest.sources;

  create view ingest.published_chunks as
    select source_id, position, turn, speaker, role, text, at, is_new from ingest.chunks;
  `,
);
