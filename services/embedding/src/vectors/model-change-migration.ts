import { sqlMigration } from '#platform';

const COLUMNS = 'memory_id, workspace_id, model, version, content_hash, vector, parts, seq';

export const modelChangeMigration = sqlMigration(
  'VectorsModelChange1766620800410',
  `create table embedding.models (
     role text primary key check (role in ('active', 'next')),
     model text collate "C" not null unique,
     dimensions integer not null,
     source jsonb
   );
   create table embedding.replicas (id uuid primary key, model text collate "C" not null, seen_at timestamptz not null);

   -- Until a replica has recorded one, the model of the last vector is the active one, as in release 0.1.0.
   create view embedding.published_models as
     select role, model, dimensions from embedding.models
     union all (
       select 'active', model, length(vector) / 4 from embedding.vectors
       where not exists (select from embedding.models) order by seq desc limit 1);
   insert into embedding.models (role, model, dimensions) select role, model, dimensions from embedding.published_models;

   alter table embedding.vectors add refused_by text collate "C";
   create index on embedding.vectors (refused_by) where refused_by is not null;

   -- The active model's vectors whose rows the next model has taken. Release 0.1.0 needs one row for each memory.
   create table embedding.outgoing_vectors (
     memory_id uuid primary key references embedding.vectors on delete cascade,
     workspace_id uuid not null,
     model text collate "C" not null,
     version integer not null,
     content_hash text not null,
     vector bytea not null,
     parts bytea,
     seq bigint not null
   );
   alter table embedding.outgoing_vectors alter vector set storage external, alter parts set storage external;
   create index on embedding.outgoing_vectors (model, memory_id);

   -- A trigger, so that it also binds replicas of 0.1.0, which replace every vector that is not of their own model.
   create function embedding.keep_both_models() returns trigger language plpgsql as $$
   declare
     active text := (select model from embedding.models where role = 'active');
     wanted text := coalesce((select model from embedding.models where role = 'next'), active);
   begin
     if old.model = wanted and new.model <> wanted and new.version <= old.version then return null; end if;
     new.refused_by = null;
     delete from embedding.outgoing_vectors
     where memory_id = old.memory_id and (model in (old.model, new.model) or model <> active or content_hash <> new.content_hash);
     if old.model = active and new.model <> active and old.content_hash = new.content_hash then
       insert into embedding.outgoing_vectors (${COLUMNS}) values (${COLUMNS.replace(/\w+/g, 'old.$&')});
     end if;
     return new;
   end $$;
   create trigger keep_both_models before update of vector on embedding.vectors
     for each row execute function embedding.keep_both_models();

   create view embedding.published_vectors_v2 as
     select ${COLUMNS} from embedding.vectors union all select ${COLUMNS} from embedding.outgoing_vectors;

   -- A search replica of 0.1.0 follows the last vector that it sees here, so it must see no other model's.
   create or replace view embedding.published_vectors as
     select ${COLUMNS} from embedding.published_vectors_v2
     where model = coalesce((select model from embedding.models where role = 'active'), model);`,
);
