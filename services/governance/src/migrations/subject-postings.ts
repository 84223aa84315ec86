import { sqlMigration } from '#platform';

// With the subject in their keys, a recall reads nothing of a scope's other subjects.
export const subjectPostings = sqlMigration(
  'GovernanceSubjectPostings1766620800411',
  `
  set local search_path = governance;

  create index terms_by_subject on terms (scope_id, subject_key, term, memory_seq)
    include (frequency, term_count, sensitivity);
  drop index terms_scope_id_term_memory_seq_frequency_term_count_sensiti_idx;

  create index memories_by_subject on memories (scope_id, subject_key) include (sensitivity, term_count, expires_at)
    where is_current;
  `,
);
