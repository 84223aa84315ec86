import { sqlMigration } from '#platform';

export const restatements = sqlMigration(
  'GovernanceRestatements1766620800162',
  `
  set local search_path = governance;

  create table restatements (
    id uuid primary key,
    memory_id uuid not null references memories on delete cascade,
    version int not null,
    author jsonb not null,
    author_role text not null,
    provenance jsonb not null,
    confidence float8 not null,
    tags text[] not null,
    origin_key_id uuid,
    origin_session_id text,
    retracted boolean not null
  );
  create index on restatements (memory_id);
  create index on restatements (origin_key_id) where origin_key_id is not null;
  create index on restatements (origin_session_id) where origin_session_id is not null;

  create index on cancellations (workspace_id, at);
  `,
);
