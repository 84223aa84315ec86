import { sqlMigration } from '#platform';

export const verdicts = sqlMigration(
  'GovernanceVerdicts1766620800150',
  `
  set local search_path = governance;

  create table verdicts (
    candidate_id uuid not null references candidates on delete cascade,
    memory_id uuid not null references memories on delete cascade,
    content_hash text not null,
    verdict text not null,
    primary key (candidate_id, memory_id)
  );
  create index on verdicts (memory_id);

  alter table candidates add awaits_catch_up boolean not null default true;
  create index on candidates (seq) where awaits_catch_up and status = 'pending_review';
  `,
);
