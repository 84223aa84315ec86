import { z } from 'zod';
import type { ServiceName } from './call.js';
import { Flag, Id, Sensitivity, Slug, Time, TrustedFor } from './fields.js';

export const Actor = z
  .object({
    kind: z.enum(['person', 'key', 'operator', 'system']),
    id: Id.nullable().describe("The person's or the key's id."),
    person_id: Id.nullable(),
  })
  .meta({ id: 'Actor' });
export type Actor = z.infer<typeof Actor>;

export const SYSTEM: Actor = { kind: 'system', id: null, person_id: null };

const event = <Shape extends z.ZodRawShape>(data: Shape, ...handledBy: ServiceName[]) => ({
  data: z.object(data),
  handledBy,
});

const memory = { memory_id: Id, scope: Slug, version: z.int() };
const origin = { candidate_id: Id.nullable(), source_id: Id.nullable(), key_id: Id.nullable() };
const candidate = {
  candidate_id: Id,
  scope: Slug,
  action: z.string(),
  source_id: Id.nullable(),
  key_id: Id.nullable(),
};
const source = { source_id: Id };
const person = { person_id: Id };
const conflict = { conflict_id: Id, scope: Slug, kind: z.string(), memory_ids: z.array(Id) };

/**
 * Every event, its data and the services that act on it. Audit hears them all. Data holds ids and
 * fixed words only: never memory text, a name or a raw subject.
 */
export const EVENTS = {
  'source.accepted': event({ ...source, scope: Slug, kind: z.string(), new_chunks: z.int() }, 'extraction'),
  'source.extracted': event(
    { ...source, candidates: z.int(), cut: z.int(), ungrounded: z.int().optional() },
    'governance',
    'ingest',
  ),
  'source.filed': event(
    {
      ...source,
      proposed: z.int(),
      held: z.int(),
      stored: z.int(),
      already_known: z.int(),
      cancelled: z.boolean(),
    },
    'ingest',
    'extraction',
  ),
  'source.failed': event({ ...source, reason: z.string() }, 'ingest'),

  'memory.proposed': event(candidate, 'governance'),
  'memory.rejected': event(candidate),
  'candidate.approved': event({ ...candidate, memory_id: Id }),

  'memory.approved': event({ ...memory, ...origin }, 'embedding'),
  'memory.created': event({ ...memory, ...origin }, 'embedding'),
  'memory.imported': event(memory, 'embedding'),
  'memory.merged': event({ ...memory, ...origin }, 'embedding'),
  'memory.edited': event({ ...memory, fields: z.array(z.string()) }, 'embedding'),
  'memory.reverted': event(memory, 'embedding'),
  'memory.restored': event(memory, 'embedding'),
  'memory.hidden': event(memory, 'search'),
  /** These two accompany the events that the index follows. `memory_ids` is the memory, then its successor. */
  'memory.superseded': event({ ...memory, memory_ids: z.array(Id) }),
  'memory.reopened': event(memory),
  'memory.completed': event(memory),
  'memory.cleared': event(memory),
  'memory.cooled': event(memory),
  'memory.warmed': event(memory),
  'memory.erased': event(memory, 'embedding', 'search'),
  'memory.embedded': event({ ...memory, model: z.string() }, 'search'),
  'memory.indexed': event(memory, 'governance'),

  'conflict.opened': event(conflict),
  'conflict.resolved': event({ ...conflict, kept: z.array(Id) }),

  /** Audit keeps these as receipts, outside the chain. */
  'recall.served': event(
    {
      via: z.string(),
      session_id: z.string().nullable(),
      memories: z.array(z.object({ id: Id, version: z.int() })),
    },
    'governance',
  ),

  'guardrail.refused': event({ code: z.string(), field: z.string() }),
  'guardrail.flagged': event({ flags: z.array(Flag), sensitivity: Sensitivity }),

  'subject.erased': event(
    { cancellation_id: Id, memories: z.int(), candidates: z.int() },
    'ingest',
    'extraction',
  ),
  'origin.retracted': event(
    {
      cancellation_id: Id,
      key_id: Id.nullable(),
      session_id: z.string().nullable(),
      person_id: Id.optional(),
    },
    'ingest',
  ),

  'workspace.created': event({}),
  'workspace.exported': event({ one_subject: z.boolean().optional() }),
  'person.added': event({ ...person, role: z.string() }),
  'person.updated': event({ ...person, role: z.string(), fields: z.array(z.string()) }),
  'person.removed': event(person),
  'person.signed_in': event({ ...person, method: z.string() }),
  'person.sign_in_failed': event(person),
  'person.signed_out': event(person),
  'scope.created': event({ scope: Slug, kind: z.string() }),
  'scope.renamed': event({ scope: Slug }),
  'grant.set': event({ ...person, scope: Slug, access: z.string() }),
  'grant.removed': event({ ...person, scope: Slug }),
  'key.issued': event({
    key_id: Id,
    ...person,
    trusted: z.boolean(),
    trusted_for: TrustedFor.nullish(),
    may_erase_subjects: z.boolean().optional(),
  }),
  'key.revoked': event({ key_id: Id }),
};

export type EventName = keyof typeof EVENTS;
export type EventData<Name extends EventName> = z.infer<(typeof EVENTS)[Name]['data']>;

export interface WorkspaceRef {
  id: string;
  slug: string;
}

export interface DomainEvent<Name extends EventName = EventName> {
  id: string;
  name: Name;
  workspace: WorkspaceRef;
  actor: Actor;
  /** What the audit entry is filed under. */
  targetId: string | null;
  at: string;
  data: EventData<Name>;
}

/** An event on the wire: CloudEvents 1.0 in structured JSON. */
export const CloudEvent = z.looseObject({
  specversion: z.literal('1.0'),
  id: Id,
  source: z.string(),
  type: z.string(),
  time: Time,
  subject: Id.optional(),
  data: z.looseObject({ workspace_id: Id, workspace: Slug, actor: Actor }),
});
export type CloudEvent = z.infer<typeof CloudEvent>;

export const eventType = (name: string): string => `vouch.${name}.v1`;
export const eventSubject = (workspace: string, name: string): string => `vouch.events.${workspace}.${name}`;

export const SESSION_ENDED = { subject: 'vouch.in.session.ended', type: 'vouch.session.ended.v1' } as const;
