import { sqlMigration } from '#platform';

/** A subject's memories and those that expire are counted directly, so the tally keeps no trace of a subject. */
const tallied = (rows: string, each: number) => `
  select scope_id, type, sensitivity, ${each} as count from ${rows}
  where is_current and subject_key = '' and expires_at is null`;

const addToTally = (...changes: string[]) => `
  insert into governance.memory_tallies (scope_id, type, sensitivity, count)
  select scope_id, type, sensitivity, sum(count) from (${changes.join(' union all ')}) change
  group by scope_id, type, sensitivity having sum(count) <> 0`;

const [ADDED, REMOVED] = [tallied('added', 1), tallied('removed', -1)];

export const briefLookups = sqlMigration(
  'GovernanceBriefLookups1766620800420',
  `
  set local search_path = governance;

  create index on memories (scope_id, subject_key, type, sensitivity, (completed_at is not null), occurred_at, seq)
    where is_current;
  create index on memories (scope_id, subject_key, sensitivity, due_at, occurred_at desc, seq desc)
    where is_current and type = 'commitment' and completed_at is null and due_at is not null;
  create index on memories (scope_id, type, expires_at)
    where is_current and subject_key = '' and expires_at is not null;

  -- A write only adds rows, so that no writer waits for another. A chore sums them up.
  create table memory_tallies (
    scope_id uuid not null,
    type text not null,
    sensitivity text not null,
    count bigint not null,
    is_sum boolean not null default false
  ) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000);
  create index on memory_tallies (scope_id, type);
  create index on memory_tallies (scope_id) where not is_sum;

  -- Triggers, so that the writes of replicas of 0.1.0 count too.
  create function tally_memories() returns trigger language plpgsql as $$
  begin
    if tg_op = 'INSERT' then ${addToTally(ADDED)};
    elsif tg_op = 'DELETE' then ${addToTally(REMOVED)};
    else ${addToTally(ADDED, REMOVED)};
    end if;
    return null;
  end $$;
  create trigger tally_inserts after insert on memories referencing new table as added
    for each statement execute function tally_memories();
  create trigger tally_updates after update on memories referencing old table as removed new table as added
    for each statement execute function tally_memories();
  create trigger tally_deletes after delete on memories referencing old table as removed
    for each statement execute function tally_memories();

  ${addToTally(tallied('memories', 1))};
  `,
);
