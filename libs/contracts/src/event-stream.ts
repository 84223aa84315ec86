import { z } from 'zod';
import { callerCall } from './call.js';
import { Actor, EVENTS, eventType } from './events.js';
import { anyOf, Id, Time } from './fields.js';

const EventType = z.enum(Object.keys(EVENTS).map(eventType), {
  error: 'must be the type of an event, such as vouch.memory.approved.v1',
});

export const Event = z.object({
  type: z.string(),
  time: Time,
  target_id: Id.nullable(),
  actor: Actor,
  data: z.record(z.string(), z.unknown()),
});
export type Event = z.infer<typeof Event>;

/** The next events of the audit log that the caller may see. The gateway asks again and again to stream them. */
export const watchEvents = callerCall(
  'audit',
  'watch-events',
  z.strictObject({
    cursor: z.string().max(200).optional(),
    start: z.enum(['now', 'beginning']).default('now'),
    types: anyOf(EventType),
  }),
  z.object({
    items: z.array(z.object({ event: Event, cursor: z.string() })),
    cursor: z.string().describe('Where to go on: after the items, and after what was left out.'),
    more: z.boolean(),
  }),
);
