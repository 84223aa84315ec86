import { sqlMigration } from '#platform';

export const webhooks = sqlMigration(
  'GovernanceWebhooks1766620800300',
  `
  set local search_path = governance;

  create table webhooks (
    id uuid primary key,
    workspace_id uuid not null references workspaces,
    sealed text not null,
    events text[] not null,
    format text not null,
    claim uuid,
    free_at timestamptz not null default now(),
    created_at timestamptz not null default now()
  ) with (fillfactor = 50);
  create index on webhooks (workspace_id);

  create table webhook_deliveries (
    id uuid primary key default gen_random_uuid(),
    seq bigint generated always as identity,
    webhook_id uuid not null references webhooks on delete cascade,
    type text not null,
    data jsonb not null,
    gathering boolean not null default false,
    status text not null default 'pending',
    attempts int not null default 0,
    response_status int,
    error text,
    last_attempt_at timestamptz,
    next_attempt_at timestamptz,
    created_at timestamptz not null default now()
  );
  create index on webhook_deliveries (webhook_id, seq);
  create index on webhook_deliveries (webhook_id, next_attempt_at, seq) where status = 'pending';
  create index on webhook_deliveries (webhook_id, last_attempt_at) where last_attempt_at is not null;
  create index on webhook_deliveries (created_at);
  create unique index on webhook_deliveries (webhook_id) where gathering;

  create function add_counts(one jsonb, other jsonb) returns jsonb language sql immutable
    return (select jsonb_object_agg(name, coalesce((one ->> name)::int, 0) + coalesce((other ->> name)::int, 0))
            from jsonb_object_keys(one || other) as name);
  `,
);
