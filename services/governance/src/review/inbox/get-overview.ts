import { Database, sql } from '#platform';
import { inboxOf, requirePerson } from '#policy';
import type { AnswerTo, RequestTo } from '../../shared/index.js';

type Overview = Awaited<AnswerTo<'getOverview'>>;

export async function getOverview(database: Database, { caller, input }: RequestTo<'getOverview'>) {
  requirePerson(caller, 'read the overview');
  const { personId, reach } = inboxOf(caller);
  const inbox = sql`governance.candidates where workspace_id = ${caller.workspace.id} and (person_id = ${personId}
    or (scope_id = any(${reach.scopeIds}::uuid[]) and sensitivity = any(${reach.sensitivities})))`;
  const start = sql`(current_date - ${input.days - 1}::int)`;
  const events = sql`(
      select key_id, 'proposed' as step, created_at::date as day from ${inbox} and status <> 'held' and created_at >= ${start}
      union all select key_id, status, reviewed_at::date from ${inbox} and reviewed_at >= ${start}) event`;
  const tally = sql`count(*) filter (where step = 'proposed') as proposed,
      count(*) filter (where step = 'approved') as approved, count(*) filter (where step = 'rejected') as rejected`;

  const waiting = await database.first<{ count: number; oldest: Date | null }>(
    sql`select count(*), min(created_at) as oldest from ${inbox} and status = 'pending_review'`,
  );
  const days = await database.rows<Overview['days'][number]>(sql`
      select to_char(calendar, 'YYYY-MM-DD') as date, ${tally}
      from generate_series(${start}, current_date, '1 day') calendar left join ${events} on day = calendar::date
      group by calendar order by calendar`);
  const assistants = await database.rows<Overview['assistants'][number]>(sql`
      select (select json_build_object('id', id, 'name', name) from governance.keys where id = key_id) as assistant, ${tally}
      from ${events} group by key_id order by proposed desc`);
  const oldest_waiting_at = waiting?.oldest?.toISOString() ?? null;
  return { waiting: waiting?.count ?? 0, oldest_waiting_at, days, assistants };
}
