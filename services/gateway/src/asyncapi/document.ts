import { z } from 'zod';
import {
  CloudEvent,
  EVENTS,
  eventSubject,
  eventType,
  Session,
  SESSION_ENDED,
  type EventName,
} from '#contracts';
import { answerSchemas } from '../openapi/answer-schemas.js';
import { inputSchema } from '../relay/input-schema.js';
import { MEANINGS } from './meanings.js';

const SessionEnded = z.looseObject({
  specversion: z.literal('1.0'),
  id: z.string().min(1),
  source: z.string().min(1),
  type: z.literal(SESSION_ENDED.type),
  data: Session,
});

const sessionEndedMessage = {
  name: SESSION_ENDED.type,
  summary: 'SessionEnded: an agent hands in a finished conversation. Sending it again is safe.',
  headers: {
    type: 'object',
    properties: { Authorization: { type: 'string', description: '`Bearer <key>`' } },
    required: ['Authorization'],
  },
  payload: inputSchema(SessionEnded),
  examples: [
    {
      headers: { Authorization: 'Bearer <key>' },
      payload: {
        specversion: '1.0',
        id: 'chat-4711-end',
        source: 'urn:example:support-agent',
        type: SESSION_ENDED.type,
        data: {
          session_id: 'chat-4711',
          messages: [{ role: 'user', content: 'We decided to move the launch to 12 May.' }],
        },
      } satisfies z.input<typeof SessionEnded>,
    },
  ],
};

const eventOf = (name: EventName) =>
  CloudEvent.extend({
    type: z.literal(eventType(name)),
    data: CloudEvent.shape.data.extend(EVENTS[name].data.shape),
  });

/** Seen from Vouch: it receives sessions and sends events. */
export function asyncApiDocument() {
  const names = Object.keys(EVENTS) as EventName[];
  const each = <Value>(valueOf: (name: EventName) => Value) =>
    Object.fromEntries(names.map((name) => [name, valueOf(name)]));
  const { schemas, components } = answerSchemas(each(eventOf));
  const operation = (action: string, channel: string) => ({
    action,
    channel: { $ref: `#/channels/${channel}` },
  });

  return {
    asyncapi: '3.0.0',
    info: {
      title: 'Vouch events',
      version: '1',
      description:
        'CloudEvents 1.0 in structured JSON on NATS JetStream. What Vouch sends holds ids, never text.',
      license: { name: 'Apache-2.0' },
    },
    defaultContentType: 'application/cloudevents+json',
    servers: { local: { host: '127.0.0.1:7702', protocol: 'nats', description: 'Under `vouch up`.' } },
    channels: {
      'session.ended': { address: SESSION_ENDED.subject, messages: { event: sessionEndedMessage } },
      ...each((name) => ({
        address: eventSubject('{workspace}', name),
        parameters: { workspace: { description: "The workspace's slug." } },
        messages: { event: { name: eventType(name), summary: MEANINGS[name], payload: schemas[name] } },
      })),
    },
    operations: {
      'session.ended': operation('receive', 'session.ended'),
      ...each((name) => operation('send', name)),
    },
    components: { schemas: components },
  };
}
