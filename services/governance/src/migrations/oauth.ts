import { sqlMigration } from '#platform';

export const oauth = sqlMigration(
  'GovernanceOAuth1766620800110',
  `
  set local search_path = governance;

  create table oauth_clients (
    id uuid primary key,
    name text not null,
    redirect_uris text[] not null,
    consented boolean not null default false
  );
  create index on oauth_clients (id) where not consented;

  create table oauth_grants (
    id uuid primary key,
    client_id uuid not null references oauth_clients,
    person_id uuid not null references people,
    scope_ids uuid[],
    max_sensitivity text,
    redirect_uri text not null,
    code_challenge text not null,
    key_id uuid unique references keys,
    access_expires_at timestamptz
  );

  create table oauth_vouchers (
    hash text primary key,
    kind text not null,
    grant_id uuid not null references oauth_grants,
    spent_at timestamptz,
    expires_at timestamptz not null
  );
  create index on oauth_vouchers (grant_id);

  -- A grant's key outlives each access token. Between two of them it has no secret, but its queued work goes on.
  alter view published_callers rename to credentials;
  create view published_callers as
    select id, credential_hash, facts from credentials
    where not exists (select from oauth_grants where key_id = credentials.id and access_expires_at <= now())
    union all
    select credentials.id, null, facts from credentials join oauth_grants on key_id = credentials.id
    where access_expires_at <= now();
  `,
);
