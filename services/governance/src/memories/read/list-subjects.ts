import { Subject } from '#contracts';
import { Database, decodeCursor, sql, toPage } from '#platform';
import { isWithheldFrom, listingScopes, reachOf } from '#policy';
import { withinReach } from '#recall';
import type { RequestTo } from '../../shared/index.js';

export async function listSubjects(database: Database, { caller, input }: RequestTo<'listSubjects'>) {
  const { query = '', limit } = input;
  const last = decodeCursor(Subject, input.cursor) ?? '';
  const withholds = isWithheldFrom(caller, { flags: ['injection'] });
  const rows = await database.rows<{ subject: string; memories: number }>(sql`
    select subject, (count(*) filter (where is_current))::int as memories
    from governance.memories memory
    where workspace_id = ${caller.workspace.id} and subject > ${last} and strpos(lower(subject), lower(${query})) > 0
      and ${withinReach(reachOf(caller, listingScopes(caller, input.scope)))}
      and not (${withholds} and 'injection' = any(flags))
    group by subject order by subject limit ${limit + 1}`);
  return toPage(rows, limit, ({ subject }) => subject);
}
