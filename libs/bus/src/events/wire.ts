import { z } from 'zod';
import { CloudEvent, eventType, Id, SERVICE_NAMES, type DomainEvent, type EventName } from '#contracts';

const SOURCE_PREFIX = '/vouch/';
const Service = z.enum(SERVICE_NAMES);

export const toCloudEvent = (origin: string, event: DomainEvent, traceparent?: string): CloudEvent => ({
  specversion: '1.0',
  id: event.id,
  source: SOURCE_PREFIX + origin,
  type: eventType(event.name),
  time: event.at,
  subject: event.targetId ?? undefined,
  traceparent,
  datacontenttype: 'application/json',
  data: {
    ...event.data,
    workspace_id: event.workspace.id,
    workspace: event.workspace.slug,
    actor: event.actor,
  },
});

/** Throws when the message is not an event. A name from a later release passes, so audit logs it mid-upgrade. */
export function fromCloudEvent(json: unknown): { origin: string; event: DomainEvent; traceparent: unknown } {
  const event = CloudEvent.parse(json);
  const { workspace_id, workspace, actor, ...data } = event.data;
  return {
    origin: Service.parse(event.source.slice(SOURCE_PREFIX.length)),
    traceparent: event.traceparent,
    event: {
      id: event.id,
      name: event.type.split('.').slice(1, -1).join('.') as EventName,
      workspace: { id: workspace_id, slug: workspace },
      actor,
      targetId: event.subject ?? null,
      at: event.time,
      data: data as DomainEvent['data'],
    },
  };
}

/** A handler's word to the outbox that emitted these events: it finished them or, with `failure`, gave up. */
export const Settlement = z.object({
  service: Service,
  ids: z.array(Id),
  failure: z.string().optional(),
});
export type Settlement = z.infer<typeof Settlement>;

export const settlementSubject = (origin: string): string => `vouch.settled.${origin}`;
