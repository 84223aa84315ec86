import { sqlMigration } from '#platform';
import { PUBLISHED } from './memory-times.js';
import { publishMemories } from './memory-view.js';

const COLUMN = `add metadata jsonb not null default '{}'`;

export const metadata = sqlMigration(
  'GovernanceMetadata1766620800340',
  `
  set local search_path = governance;

  alter table memories ${COLUMN};
  alter table memory_versions ${COLUMN};
  alter table candidates ${COLUMN};

  -- A replica of 0.1.0 rejects a proposal without knowing of this column.
  create function clear_metadata() returns trigger language plpgsql as
    $$begin new.metadata = '{}'; return new; end$$;
  create trigger clear_metadata before update on candidates for each row
    when (new.status = 'rejected' and new.metadata <> '{}')
    execute function clear_metadata();

  ${publishMemories(...PUBLISHED, 'metadata')}
  `,
);
