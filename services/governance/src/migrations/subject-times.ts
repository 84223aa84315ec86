import { sqlMigration } from '#platform';

// For a subject's newest memories, and those that held at a time, in a scope that has many subjects.
// `seq > 0` always holds, and keeps the index for the queries that say so. A brief would read a whole scope through it.
export const subjectTimes = sqlMigration(
  'GovernanceSubjectTimes1766620800422',
  `
  set local search_path = governance;

  create index memories_by_subject_and_time on memories (scope_id, subject_key, occurred_at, seq)
    include (is_current, sensitivity, term_count, expires_at) where seq > 0;
  drop index memories_by_subject, memories_scope_id_occurred_at_idx;

  create index superseded_by_subject on memories (scope_id, subject_key, valid_until) where valid_until is not null;
  drop index memories_scope_id_valid_until_idx;
  `,
);
