import { z } from 'zod';
import { FactEvent, factType, Id, SERVICE_NAMES, type Fact, type FactName } from '#contracts';

const SOURCE_PREFIX = '/vouch/';
const Service = z.enum(SERVICE_NAMES);

export const toEvent = (origin: string, fact: Fact, traceparent?: string): FactEvent => ({
  specversion: '1.0',
  id: fact.id,
  source: SOURCE_PREFIX + origin,
  type: factType(fact.name),
  time: fact.at,
  subject: fact.targetId ?? undefined,
  traceparent,
  datacontenttype: 'application/json',
  data: { ...fact.data, workspace_id: fact.workspace.id, workspace: fact.workspace.slug, actor: fact.actor },
});

/** Throws when the message is not a fact. A name from a later release passes, so audit logs it mid-upgrade. */
export function fromEvent(json: unknown): { origin: string; fact: Fact; traceparent: unknown } {
  const event = FactEvent.parse(json);
  const { workspace_id, workspace, actor, ...data } = event.data;
  return {
    origin: Service.parse(event.source.slice(SOURCE_PREFIX.length)),
    traceparent: event.traceparent,
    fact: {
      id: event.id,
      name: event.type.split('.').slice(1, -1).join('.') as FactName,
      workspace: { id: workspace_id, slug: workspace },
      actor,
      targetId: event.subject ?? null,
      at: event.time,
      data: data as Fact['data'],
    },
  };
}

/** A handler's word to the outbox that emitted these facts: it finished them or, with `failure`, gave up. */
export const Settlement = z.object({
  service: Service,
  ids: z.array(Id),
  failure: z.string().optional(),
});
export type Settlement = z.infer<typeof Settlement>;

export const settlementSubject = (origin: string): string => `vouch.settled.${origin}`;
