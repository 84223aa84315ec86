import { sqlMigration } from '#platform';
import { PUBLISHED } from './memory-times.js';
import { publishMemories } from './memory-view.js';

export const cleanScans = sqlMigration(
  'GovernanceCleanScans1766620800410',
  `alter table governance.memories add clean_scan text;
   ${publishMemories(...PUBLISHED, 'metadata', 'clean_scan')}`,
);
