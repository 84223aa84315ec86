import { sqlMigration } from '#platform';

export const auditMigration = sqlMigration(
  'Audit1766620900000',
  `-- details is json, not jsonb, so that it reads back as the very text that was hashed.
   create table audit.entries (
     workspace_id uuid not null,
     seq bigint not null check (seq > 0),
     fact_id uuid not null,
     at timestamptz(3) not null,
     action text not null,
     actor_kind text not null,
     actor_id uuid,
     actor_person_id uuid,
     target_id uuid,
     details json not null,
     hash text not null,
     primary key (workspace_id, seq),
     unique (fact_id, workspace_id)
   );

   create function audit.ids_in(target_id uuid, details json) returns text[] language sql immutable
     return array_remove(
       array[target_id::text, details->>'memory_id', details->>'candidate_id', details->>'source_id'], null);

   create index on audit.entries using gin (audit.ids_in(target_id, details));
   create index on audit.entries (workspace_id, action, seq);
   create index on audit.entries (actor_id, seq) where actor_id is not null;
   create index on audit.entries (actor_person_id, seq) where actor_person_id is not null;

   create table audit.heads (
     workspace_id uuid primary key,
     seq bigint not null,
     hash text not null,
     seal text not null
   ) with (fillfactor = 50);

   create table audit.receipts (
     memory_id uuid not null,
     at timestamptz(3) not null,
     id uuid not null,
     workspace_id uuid not null,
     version integer not null,
     via text not null,
     person_id uuid not null,
     key_id uuid,
     session_id text,
     primary key (memory_id, at, id)
   );
   create index on audit.receipts (at);`,
);
