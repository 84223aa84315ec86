import { sqlMigration } from '#platform';

// A key that is trusted for subjects has `trusted` false, so a replica of the previous release lets it only propose.
export const subjectTrust = sqlMigration(
  'GovernanceSubjectTrust1766620800318',
  `
  set local search_path = governance;

  alter table keys
    add trusted_for_subjects boolean not null default false,
    add may_erase_subjects boolean not null default false;

  alter table cancellations add scope_ids uuid[];
  create or replace view published_cancellations as
    select id, workspace_id, kind, value, at, scope_ids from cancellations where kind <> 'text';

  create or replace view credentials as
    select credential.id, credential.credential_hash, json_build_object(
      'workspace', json_build_object('id', workspace.id, 'slug', workspace.slug),
      'credentialId', nullif(credential.id, person.id),
      'person', json_build_object('id', person.id, 'name', person.name, 'email', person.email, 'role', person.role),
      'key', credential.key,
      'activeClientId', credential.active_client_id,
      'scopes', (
        select json_agg(json_build_object(
          'id', scope.id, 'slug', scope.slug, 'name', scope.name, 'kind', scope.kind,
          'personId', scope.person_id, 'grant', given.access) order by scope.slug)
        from scopes scope left join grants given on given.scope_id = scope.id and given.person_id = person.id
        where scope.workspace_id = workspace.id)
    ) as facts
    from (
      select id, secret_hash as credential_hash, person_id, active_client_id, json_build_object(
        'id', id, 'name', name, 'trusted', trusted, 'scopeIds', scope_ids, 'maxSensitivity', max_sensitivity,
        'trustedFor', case when trusted then 'everything' when trusted_for_subjects then 'subjects' end,
        'mayEraseSubjects', may_erase_subjects) as key
      from keys where revoked_at is null and (expires_at is null or expires_at > now())
      union all
      select id, token_hash, person_id, active_client_id, null from sign_ins where expires_at > now()
      union all
      select id, null, id, null, null from people
    ) credential
    join people person on person.id = credential.person_id and person.removed_at is null
    join workspaces workspace on workspace.id = person.workspace_id;
  `,
);
