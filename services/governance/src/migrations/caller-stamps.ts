import { sqlMigration } from '#platform';

export const callerStamps = sqlMigration(
  'GovernanceCallerStamps1766620800412',
  `
  set local search_path = governance;

  -- Each change of a scope or a grant replaces its workspace's row. A counter would make such changes wait for each other.
  create table access_changes (
    workspace_id uuid not null,
    id uuid not null default gen_random_uuid(),
    primary key (workspace_id, id)
  );

  create function note_access_change() returns trigger language plpgsql as $$
  declare
    changed record := coalesce(new, old);
    workspace uuid;
  begin
    if tg_table_name = 'scopes' then workspace := changed.workspace_id;
    else workspace := (select workspace_id from governance.people where id = changed.person_id);
    end if;
    delete from governance.access_changes where workspace_id = workspace and id = any(array(
      select id from governance.access_changes where workspace_id = workspace for update skip locked));
    insert into governance.access_changes (workspace_id) values (workspace);
    return null;
  end $$;
  create trigger note_access_change after insert or update or delete on scopes
    for each row execute function note_access_change();
  create trigger note_access_change after insert or update or delete on grants
    for each row execute function note_access_change();

  -- A stamp changes with everything that the facts of published_callers are made from, and is cheap to take.
  create view published_caller_stamps as
    select credential.id, md5(concat(
      credential.state, to_jsonb(person), workspace.slug,
      array(select id from access_changes where workspace_id = workspace.id order by id))) as stamp
    from (
      select id, person_id, to_jsonb(keys) - 'last_used_at' as state from keys
      union all
      select id, person_id, to_jsonb(sign_ins) from sign_ins
      union all
      select id, id, null from people
    ) credential
    join people person on person.id = credential.person_id
    join workspaces workspace on workspace.id = person.workspace_id;
  `,
);
