import { sqlMigration } from '#platform';

export const origins = sqlMigration(
  'GovernanceOrigins1766620800120',
  `
  set local search_path = governance;

  alter table memory_versions
    add origin_key_id uuid,
    add origin_session_id text,
    add retracted boolean not null default false;

  update memory_versions
  set origin_key_id = (provenance -> 'assistant' ->> 'id')::uuid, origin_session_id = provenance ->> 'session_id'
  where change in ('created', 'merged');
  update memory_versions set origin_key_id = keys.id
  from keys where change not in ('created', 'merged') and keys.id = (changed_by ->> 'id')::uuid;
  update memory_versions version set retracted = true
  from memories memory join cancellations mark using (workspace_id)
  where memory.id = version.memory_id and mark.at >= version.updated_at
    and (mark.kind, mark.value) in (('key', origin_key_id::text), ('session', origin_session_id));

  create index on memory_versions (origin_key_id) where origin_key_id is not null and not retracted;
  create index on memory_versions (origin_session_id) where origin_session_id is not null and not retracted;
  `,
);
