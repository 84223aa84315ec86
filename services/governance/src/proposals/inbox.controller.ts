import { Controller } from '@nestjs/common';
import { Answers, type Asked } from '#bus';
import {
  getCandidate,
  getOverview,
  listCandidates,
  notFound,
  type CallOutput,
  type Candidate,
  type Page,
} from '#contracts';
import { Database, encodeCursor, sql, toPage, type Sql } from '#platform';
import { inboxOf, listingScopes, requirePerson, type Caller } from '#policy';
import { at } from '../batch.js';
import { andBelowCursor, andOneOf } from '../filters.js';
import { CandidateViews } from './candidate-views.js';
import { findCandidates } from './record.js';

type Overview = CallOutput<typeof getOverview>;

function andInInbox(caller: Caller): Sql {
  const { keyId, personId, reach } = inboxOf(caller);
  if (keyId) return sql`and key_id = ${keyId}`;
  return sql`and (person_id = ${personId}
    or (scope_id = any(${reach.scopeIds}::uuid[]) and sensitivity = any(${reach.sensitivities})))`;
}

@Controller()
export class InboxController {
  constructor(
    private readonly candidates: CandidateViews,
    private readonly database: Database,
  ) {}

  @Answers(getCandidate)
  async get({ caller, input }: Asked<typeof getCandidate>): Promise<Candidate> {
    const rows = await findCandidates(
      this.database,
      caller.workspace.id,
      sql`${andInInbox(caller)} and id = ${input.id}`,
    );
    const [candidate] = await this.candidates.present(caller, rows);
    if (!candidate) throw notFound('proposal');
    return candidate;
  }

  @Answers(listCandidates)
  async list({ caller, input }: Asked<typeof listCandidates>): Promise<Page<Candidate>> {
    const scopeIds = input.scope?.length ? listingScopes(caller, input.scope).map(({ id }) => id) : undefined;
    const filters = sql`${andInInbox(caller)}
      ${andOneOf('status', input.status ?? (caller.key ? undefined : ['pending_review']))}
      ${andOneOf('session_id', input.session_id)} ${andOneOf('source_id', input.source_id)}
      ${andOneOf('scope_id', scopeIds)} ${andOneOf('key_id', input.key_id)} ${andOneOf('type', input.type)}`;

    // Whether a proposal is already known depends on who looks, so that filter is applied to the views.
    const wanted = input.limit + 1;
    const step = input.already_known === undefined ? wanted : 500;
    const found: { seq: number; candidate: Candidate }[] = [];
    for (let { cursor } = input; found.length < wanted;) {
      const rows = await findCandidates(
        this.database,
        caller.workspace.id,
        sql`${filters} ${andBelowCursor('seq', cursor)} order by seq desc limit ${step}`,
      );
      for (const [index, candidate] of (await this.candidates.present(caller, rows)).entries()) {
        const isKnown = candidate.already_known.length > 0;
        if ((input.already_known ?? isKnown) === isKnown) found.push({ seq: at(rows, index).seq, candidate });
      }
      if (rows.length < step) break;
      cursor = encodeCursor(rows.at(-1)?.seq);
    }
    const { items, next_cursor } = toPage(found, input.limit, ({ seq }) => seq);
    return { items: items.map(({ candidate }) => candidate), next_cursor };
  }

  @Answers(getOverview)
  async overview({ caller, input }: Asked<typeof getOverview>): Promise<Overview> {
    requirePerson(caller, 'read the overview');
    const inbox = sql`governance.candidates where workspace_id = ${caller.workspace.id} ${andInInbox(caller)}`;
    const start = sql`(current_date - ${input.days - 1}::int)`;
    const events = sql`(
      select key_id, 'proposed' as step, created_at::date as day from ${inbox} and status <> 'held' and created_at >= ${start}
      union all select key_id, status, reviewed_at::date from ${inbox} and reviewed_at >= ${start}) event`;
    const tally = sql`count(*) filter (where step = 'proposed') as proposed,
      count(*) filter (where step = 'approved') as approved, count(*) filter (where step = 'rejected') as rejected`;

    const waiting = await this.database.first<{ count: number; oldest: Date | null }>(
      sql`select count(*), min(created_at) as oldest from ${inbox} and status = 'pending_review'`,
    );
    const days = await this.database.rows<Overview['days'][number]>(sql`
      select to_char(calendar, 'YYYY-MM-DD') as date, ${tally}
      from generate_series(${start}, current_date, '1 day') calendar left join ${events} on day = calendar::date
      group by calendar order by calendar`);
    const assistants = await this.database.rows<Overview['assistants'][number]>(sql`
      select (select json_build_object('id', id, 'name', name) from governance.keys where id = key_id) as assistant, ${tally}
      from ${events} group by key_id order by proposed desc`);
    return {
      waiting: waiting?.count ?? 0,
      oldest_waiting_at: waiting?.oldest?.toISOString() ?? null,
      days,
      assistants,
    };
  }
}
