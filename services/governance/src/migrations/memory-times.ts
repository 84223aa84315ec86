import { sqlMigration } from '#platform';
import { publishMemories } from './memory-view.js';

const LINKED = `json_build_object(
  'id', other.id, 'scope_id', other.scope_id, 'sensitivity', other.sensitivity, 'flags', other.flags)`;

export const PUBLISHED = [
  ...['due_at', 'expires_at', 'valid_until', 'superseded_by'],
  `(select coalesce(json_agg(${LINKED} order by other.seq), '[]') from governance.memories other
    where other.superseded_by = memory.id and other.valid_until is not null) as predecessors`,
  `(select ${LINKED} from governance.memories other
    where other.id = memory.superseded_by and memory.valid_until is not null) as successor`,
];

const STATED = 'add due_at timestamptz, add expires_at timestamptz';
// `superseded_by` has no foreign key, because an import may bring the successor in a later batch.
const VERSIONED = `${STATED}, add valid_until timestamptz, add superseded_by uuid`;

export const memoryTimes = sqlMigration(
  'GovernanceMemoryTimes1766620800140',
  `
  set local search_path = governance;

  alter table memories ${VERSIONED};
  alter table memory_versions ${VERSIONED};
  alter table candidates ${STATED};

  create index on memories (scope_id, valid_until) where valid_until is not null;
  create index on memories (scope_id, due_at) where due_at is not null;
  create index on memories (superseded_by) where superseded_by is not null;
  create index on memory_versions (superseded_by) where superseded_by is not null;

  -- A replica of 0.1.0 restores a memory without knowing of these columns.
  create function clear_ending() returns trigger language plpgsql as
    'begin new.valid_until = null; new.superseded_by = null; return new; end';
  create trigger clear_ending before update on memories for each row
    when (new.is_current and num_nonnulls(new.valid_until, new.superseded_by) > 0)
    execute function clear_ending();

  ${publishMemories(...PUBLISHED)}
  `,
);
