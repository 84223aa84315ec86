import { sqlMigration } from '#platform';

const versionedColumns = `
  version int not null,
  content text not null,
  content_hash text not null,
  summary text not null,
  type text not null,
  tags text[] not null,
  sensitivity text not null,
  flags text[] not null,
  injection_cleared boolean not null,
  tier text not null,
  confidence float8 not null,
  quick boolean not null,
  is_current boolean not null,
  completed_at timestamptz,
  author jsonb not null,
  author_role text not null,
  provenance jsonb not null,
  occurred_at timestamptz not null,
  updated_at timestamptz not null`;

export const initial = sqlMigration(
  'Governance1766620800100',
  `
  set local search_path = governance;

  create table workspaces (
    id uuid primary key,
    slug text not null unique,
    created_at timestamptz not null default now()
  );

  create table people (
    id uuid primary key,
    workspace_id uuid not null references workspaces,
    email text not null,
    name text not null,
    role text not null,
    password_hash text,
    removed_at timestamptz,
    created_at timestamptz not null default now()
  );
  create unique index on people (email, workspace_id) where removed_at is null;
  create index on people (workspace_id);

  create table scopes (
    id uuid primary key,
    workspace_id uuid not null references workspaces,
    slug text not null,
    name text not null,
    kind text not null,
    person_id uuid unique references people,
    unique (workspace_id, slug)
  );

  create table grants (
    person_id uuid not null references people,
    scope_id uuid not null references scopes,
    access text not null,
    primary key (person_id, scope_id)
  );

  create table sign_ins (
    id uuid primary key,
    person_id uuid not null references people,
    token_hash text not null unique,
    active_client_id uuid references scopes,
    expires_at timestamptz not null
  );

  create table sign_in_attempts (
    account text primary key,
    attempts int not null,
    since timestamptz not null
  );

  create table keys (
    id uuid primary key,
    workspace_id uuid not null references workspaces,
    person_id uuid not null references people,
    name text not null,
    secret_hash text not null unique,
    trusted boolean not null,
    scope_ids uuid[],
    max_sensitivity text,
    active_client_id uuid references scopes,
    expires_at timestamptz,
    revoked_at timestamptz,
    created_at timestamptz not null default now()
  );
  create index on keys (workspace_id, id);

  create table memories (
    id uuid primary key,
    seq bigint generated always as identity unique,
    workspace_id uuid not null,
    scope_id uuid not null references scopes,
    subject text,
    subject_key text not null,
    ${versionedColumns},
    session_id text generated always as (provenance ->> 'session_id') stored,
    term_count int not null,
    created_at timestamptz not null,
    last_used_at timestamptz not null default now()
  );
  create index on memories (workspace_id, seq);
  create index on memories (workspace_id, content_hash);
  create index on memories (scope_id, seq);
  create index on memories (scope_id, session_id, seq) where session_id is not null;
  create index on memories (scope_id, occurred_at);
  create index on memories (scope_id, type, occurred_at);
  create index on memories (scope_id, subject_key) where tier = 'hot';
  create index on memories (subject_key, seq) where subject_key <> '';
  create index on memories (last_used_at) where tier = 'warm' and is_current;

  create table memory_versions (
    memory_id uuid not null references memories on delete cascade,
    change text not null,
    changed_by jsonb not null,
    ${versionedColumns},
    primary key (memory_id, version)
  );

  create table terms (
    scope_id uuid not null,
    term text collate "C" not null,
    memory_seq bigint not null,
    frequency int not null,
    term_count int not null,
    sensitivity text not null,
    subject_key text not null
  ) with (autovacuum_vacuum_insert_scale_factor = 0.02);
  create index on terms (scope_id, term, memory_seq) include (frequency, term_count, sensitivity, subject_key);
  create index on terms (memory_seq);

  create table conflicts (
    id uuid primary key,
    workspace_id uuid not null,
    scope_id uuid not null,
    kind text not null,
    status text not null,
    leading_id uuid not null references memories on delete cascade,
    trailing_id uuid not null references memories on delete cascade,
    -- Both ids and both wordings: a pair that a person chose to keep is not raised again until one changes.
    pair text not null,
    kept_both boolean not null default false,
    created_at timestamptz not null default now()
  );
  create unique index on conflicts (pair) where status = 'open' or kept_both;
  create index on conflicts (leading_id);
  create index on conflicts (trailing_id);
  create index on conflicts (workspace_id, status, id);

  create table candidates (
    id uuid primary key,
    seq bigint generated always as identity,
    workspace_id uuid not null,
    status text not null,
    action text not null,
    target_memory_id uuid references memories on delete cascade,
    content text,
    content_hash text,
    type text not null,
    tags text[] not null,
    confidence float8 not null,
    quick boolean not null,
    evidence jsonb not null,
    scope_id uuid not null references scopes,
    subject text,
    subject_key text not null,
    sensitivity text not null,
    flags text[] not null,
    person_id uuid not null references people,
    key_id uuid references keys,
    session_id text,
    source_id uuid,
    fingerprint text not null,
    similar_ids uuid[] not null,
    memory_id uuid references memories on delete cascade,
    approved_hash text,
    occurred_at timestamptz not null,
    created_at timestamptz not null default now(),
    reviewed_at timestamptz
  );
  create index on candidates (workspace_id, status, seq);
  create index on candidates (workspace_id, created_at);
  create index on candidates (fingerprint);
  create index on candidates (key_id, status, seq) where key_id is not null;
  create index on candidates (source_id) where source_id is not null;
  create index on candidates (workspace_id, session_id) where session_id is not null;
  create index on candidates (subject_key) where subject_key <> '';
  create index on candidates (memory_id) where memory_id is not null;
  create index on candidates (target_memory_id) where target_memory_id is not null;

  create table filed_sources (source_id uuid primary key);

  create table cancellations (
    id uuid primary key,
    workspace_id uuid not null,
    kind text not null,
    value text not null,
    at timestamptz not null default clock_timestamp()
  );
  create index on cancellations (workspace_id, value);

  create view published_cancellations as
    select id, workspace_id, kind, value, at from cancellations where kind <> 'text';

  create view published_proposals as
    select id, person_id, key_id, scope_id, sensitivity from candidates;

  create view published_names as
    select id, name from people union all select id, name from keys;

  create view published_terms as
    select scope_id, term, memory_seq, frequency, term_count, sensitivity, subject_key from terms;

  create view published_memories as
    select memory.*,
      (select slug from workspaces where id = memory.workspace_id) as workspace_slug,
      (select slug from scopes where id = memory.scope_id) as scope,
      (select coalesce(json_agg(json_build_object(
          'id', conflict.id, 'kind', conflict.kind, 'memory_id', other.id, 'leading', conflict.leading_id = memory.id,
          'sensitivity', other.sensitivity, 'flags', other.flags) order by conflict.id), '[]')
        from conflicts conflict
        join memories other
          on other.id = case when conflict.leading_id = memory.id then conflict.trailing_id else conflict.leading_id end
        where conflict.status = 'open' and (conflict.leading_id = memory.id or conflict.trailing_id = memory.id)
      ) as conflicts
    from memories memory;

  create view published_callers as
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
        'id', id, 'name', name, 'trusted', trusted, 'scopeIds', scope_ids, 'maxSensitivity', max_sensitivity) as key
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
