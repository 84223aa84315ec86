import { sqlMigration } from '#platform';

export const subjectList = sqlMigration(
  'GovernanceSubjectList1766620800319',
  'create index on governance.memories (workspace_id, subject) where subject is not null',
);
