// What a retraction is aimed at. Agents choose their own session ids, so one id can name several senders' sessions.
import { notFound, VouchError } from '#contracts';
import { empty, sql, type Sql } from '#platform';
import { senderSession, type Cancellation } from '#policy';
import { KeyEntity } from '../../entities/index.js';
import { WorkspaceTransaction, type RequestTo } from '../../shared/index.js';

const MOST_SENDERS_LISTED = 10;

export type Target = RequestTo<'retract'>['input'];

export function cancellationOf({ key_id, person_id, session_id }: Target): Cancellation {
  const senderId = key_id ?? person_id;
  if (key_id && person_id)
    throw new VouchError('invalid_request', 'key_id, person_id: send only one of them.');
  if (session_id && senderId) return { kind: 'sender_session', value: senderSession(senderId, session_id) };
  if (session_id) return { kind: 'session', value: session_id };
  if (key_id) return { kind: 'key', value: key_id };
  const detail = person_id
    ? 'session_id: is required with person_id.'
    : 'key_id, session_id: send one or both.';
  throw new VouchError('invalid_request', detail);
}

/** A condition on a relation with the columns `key_id`, `person_id` and `session_id`. */
export const within = ({ key_id, person_id, session_id }: Target): Sql => sql`true
  ${key_id ? sql`and key_id = ${key_id}` : empty}
  ${person_id ? sql`and key_id is null and person_id = ${person_id}` : empty}
  ${session_id ? sql`and session_id = ${session_id}` : empty}`;

/**
 * Each version and restatement, with whom it came from. What was approved came from whoever proposed it. An ending
 * that settled a conflict names nobody, since a third person may have settled it: it is undone with the successor.
 */
export const contributionsTo = (workspaceId: string): Sql => sql`(
  select memory_id, version.version, null::uuid as restatement_id, retracted,
    origin_key_id as key_id, origin_session_id as session_id,
    coalesce(
      (select person_id from governance.candidates proposal
       where (proposal.workspace_id, proposal.session_id, reviewed_at) = (${workspaceId}, origin_session_id, version.updated_at)
         and key_id is null
       order by proposal.memory_id = version.memory_id desc nulls last limit 1),
      case when change <> 'hidden' or exists (
        select from governance.memory_versions successor
        where (successor.memory_id, successor.updated_at) = (version.superseded_by, version.updated_at))
      then (changed_by ->> 'id')::uuid end) as person_id
  from governance.memory_versions version join governance.memories memory on memory.id = memory_id
  where memory.workspace_id = ${workspaceId}
  union all
  select memory_id, null, repeat.id, retracted, origin_key_id, origin_session_id,
    coalesce(
      (select person_id from governance.candidates where id = (repeat.provenance ->> 'candidate_id')::uuid),
      (repeat.author ->> 'id')::uuid)
  from governance.restatements repeat join governance.memories memory on memory.id = memory_id
  where memory.workspace_id = ${workspaceId}
) contribution`;

interface Sender {
  key_id: string | null;
  person_id: string | null;
  name: string | null;
}

function sendersOf({ raw, workspace }: WorkspaceTransaction, target: Target): Promise<Sender[]> {
  const ofTarget = sql`workspace_id = ${workspace.id} and ${within(target)}`;
  return raw.rows<Sender>(sql`
    select distinct key_id, case when key_id is null then used.person_id else keys.person_id end as person_id,
      coalesce(keys.name, people.name) as name
    from (
      select key_id, person_id from ${contributionsTo(workspace.id)} where ${within(target)}
      union select key_id, person_id from governance.candidates where ${ofTarget}
      union select key_id, person_id from ingest.published_sources where ${ofTarget}
    ) used
    left join governance.keys on (keys.id, keys.workspace_id) = (key_id, ${workspace.id})
    left join governance.people on (people.id, people.workspace_id) = (used.person_id, ${workspace.id})
    order by key_id, person_id`);
}

const describe = ({ key_id, person_id, name }: Sender) =>
  `${name ?? 'imported'} (${key_id ? `key_id ${key_id}` : `person_id ${person_id}`})`;

/** Refuses a target that names nothing, or more than was meant. A key and its own person count as one sender. */
export async function requireOneTarget(tx: WorkspaceTransaction, target: Target): Promise<void> {
  const { key_id, person_id, session_id } = target;
  if (!session_id) {
    if (await tx.manager.existsBy(KeyEntity, { id: key_id, workspace_id: tx.workspace.id })) return;
    throw notFound('key');
  }
  const senders = await sendersOf(tx, target);
  if (senders.length === 0) {
    const whose = key_id ? ' of this key' : person_id ? ' of this person' : '';
    throw new VouchError(
      'not_found',
      `Nothing came from a session${whose} with that id. Check its spelling.`,
    );
  }
  const several = (field: keyof Sender) => new Set(senders.flatMap((sender) => sender[field] ?? [])).size > 1;
  if (!several('key_id') && !several('person_id')) return;
  const listed = senders.filter((sender) => sender.key_id ?? sender.person_id).slice(0, MOST_SENDERS_LISTED);
  throw new VouchError(
    'conflict',
    `Several senders have used this session id. Say whose session to retract: ${listed.map(describe).join(', ')}.`,
  );
}
