import { z } from 'zod';
import type { ServiceName } from './call.js';
import { Flag, Id, Sensitivity, Slug, Time } from './fields.js';

export const Actor = z
  .object({
    kind: z.enum(['person', 'key', 'operator', 'system']),
    id: Id.nullable().describe("The person's or the key's id."),
    person_id: Id.nullable(),
  })
  .meta({ id: 'Actor' });
export type Actor = z.infer<typeof Actor>;

export const SYSTEM: Actor = { kind: 'system', id: null, person_id: null };

const fact = <Shape extends z.ZodRawShape>(data: Shape, ...handledBy: ServiceName[]) => ({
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
 * Every fact, its data and the services that act on it. Audit hears them all. Data holds ids and
 * fixed words only: never memory text, a name or a raw subject.
 */
export const FACTS = {
  'source.accepted': fact({ ...source, scope: Slug, kind: z.string(), new_chunks: z.int() }, 'extraction'),
  'source.extracted': fact({ ...source, candidates: z.int(), cut: z.int() }, 'governance', 'ingest'),
  'source.filed': fact(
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
  'source.failed': fact({ ...source, reason: z.string() }, 'ingest'),

  'memory.proposed': fact(candidate),
  'memory.rejected': fact(candidate),
  'candidate.approved': fact({ ...candidate, memory_id: Id }),

  'memory.approved': fact({ ...memory, ...origin }, 'embedding'),
  'memory.created': fact({ ...memory, ...origin }, 'embedding'),
  'memory.imported': fact(memory, 'embedding'),
  'memory.merged': fact({ ...memory, ...origin }, 'embedding'),
  'memory.edited': fact({ ...memory, fields: z.array(z.string()) }, 'embedding'),
  'memory.reverted': fact(memory, 'embedding'),
  'memory.restored': fact(memory, 'embedding'),
  'memory.hidden': fact(memory, 'search'),
  'memory.completed': fact(memory),
  'memory.cleared': fact(memory),
  'memory.cooled': fact(memory),
  'memory.warmed': fact(memory),
  'memory.erased': fact(memory, 'embedding', 'search'),
  'memory.embedded': fact({ ...memory, model: z.string() }, 'search'),
  'memory.indexed': fact(memory, 'governance'),

  'conflict.opened': fact(conflict),
  'conflict.resolved': fact({ ...conflict, kept: z.array(Id) }),

  /** Audit keeps these as receipts, outside the chain. */
  'recall.served': fact(
    {
      via: z.string(),
      session_id: z.string().nullable(),
      memories: z.array(z.object({ id: Id, version: z.int() })),
    },
    'governance',
  ),

  'guardrail.refused': fact({ code: z.string(), field: z.string() }),
  'guardrail.flagged': fact({ flags: z.array(Flag), sensitivity: Sensitivity }),

  'subject.erased': fact(
    { cancellation_id: Id, memories: z.int(), candidates: z.int() },
    'ingest',
    'extraction',
  ),
  'origin.retracted': fact(
    { cancellation_id: Id, key_id: Id.nullable(), session_id: z.string().nullable() },
    'ingest',
  ),

  'workspace.created': fact({}),
  'workspace.exported': fact({}),
  'person.added': fact({ ...person, role: z.string() }),
  'person.updated': fact({ ...person, role: z.string(), fields: z.array(z.string()) }),
  'person.removed': fact(person),
  'person.signed_in': fact({ ...person, method: z.string() }),
  'person.sign_in_failed': fact(person),
  'person.signed_out': fact(person),
  'scope.created': fact({ scope: Slug, kind: z.string() }),
  'grant.set': fact({ ...person, scope: Slug, access: z.string() }),
  'grant.removed': fact({ ...person, scope: Slug }),
  'key.issued': fact({ key_id: Id, ...person, trusted: z.boolean() }),
  'key.revoked': fact({ key_id: Id }),
};

export type FactName = keyof typeof FACTS;
export type FactData<Name extends FactName> = z.infer<(typeof FACTS)[Name]['data']>;

export interface WorkspaceRef {
  id: string;
  slug: string;
}

export interface Fact<Name extends FactName = FactName> {
  id: string;
  name: Name;
  workspace: WorkspaceRef;
  actor: Actor;
  /** What the audit entry is filed under. */
  targetId: string | null;
  at: string;
  data: FactData<Name>;
}

/** A fact on the wire: CloudEvents 1.0 in structured JSON. */
export const FactEvent = z.looseObject({
  specversion: z.literal('1.0'),
  id: Id,
  source: z.string(),
  type: z.string(),
  time: Time,
  subject: Id.optional(),
  data: z.looseObject({ workspace_id: Id, workspace: Slug, actor: Actor }),
});
export type FactEvent = z.infer<typeof FactEvent>;

export const factType = (name: string): string => `vouch.${name}.v1`;
export const factSubject = (workspace: string, name: string): string => `vouch.events.${workspace}.${name}`;

export const SESSION_ENDED = { subject: 'vouch.in.session.ended', type: 'vouch.session.ended.v1' } as const;
