import { sqlMigration } from '#platform';

export const initialMigration = sqlMigration(
  'Extraction1766620800000',
  `
  -- The row outlives its candidates, so that a late redelivery cannot commit a second list.
  create table extraction.extractions (
    source_id uuid primary key,
    workspace_id uuid not null,
    subject_key text,
    accepted_at timestamptz not null,
    candidates jsonb
  );
  create index on extraction.extractions (workspace_id, subject_key) where subject_key is not null;

  create view extraction.published_candidates as
    select source_id, (place - 1)::int as position, content, type, confidence, evidence
    from extraction.extractions,
         rows from (jsonb_to_recordset(candidates) as (content text, type text, confidence float8, evidence jsonb))
           with ordinality as candidate (content, type, confidence, evidence, place);

  create table extraction.token_use (
    workspace_id uuid not null,
    day date not null,
    tokens bigint not null,
    primary key (workspace_id, day)
  );

  create view extraction.published_token_use as
    select workspace_id, tokens as tokens_today
    from extraction.token_use where day = (now() at time zone 'UTC')::date;
  `,
);

export const dueDatesMigration = sqlMigration(
  'ExtractionDueDates1766620800200',
  `
  create or replace view extraction.published_candidates as
    select source_id, (place - 1)::int as position, content, type, confidence, evidence, due_at
    from extraction.extractions,
         rows from (jsonb_to_recordset(candidates)
                      as (content text, type text, confidence float8, evidence jsonb, due_at timestamptz))
           with ordinality as candidate (content, type, confidence, evidence, due_at, place);
  `,
);
