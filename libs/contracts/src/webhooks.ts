import { z } from 'zod';
import type { EventName } from './events.js';
import { ById, Id, label, Nothing, pageOf, paging, Time } from './fields.js';
import { defineOperation } from './operation.js';

/** Governance emits each in a workspace's transaction, and none holds a word that a caller chose but a scope's slug. */
export const WebhookEvent = z.enum([
  'memory.proposed',
  'conflict.opened',
  'conflict.resolved',
  'memory.approved',
  'memory.rejected',
  'candidate.approved',
  'memory.created',
  'memory.merged',
  'memory.edited',
  'memory.hidden',
  'memory.superseded',
  'memory.restored',
  'memory.completed',
  'memory.erased',
] satisfies EventName[]);
export type WebhookEvent = z.infer<typeof WebhookEvent>;

export const WebhookFormat = z.enum(['standard', 'slack']);
export type WebhookFormat = z.infer<typeof WebhookFormat>;

export const WebhookDelivery = z
  .object({
    id: Id.describe('Sent as the `webhook-id` header, the same on each attempt.'),
    type: z.string().describe("The event's name, `digest` or `webhook.test`."),
    count: z.int().describe('How many events it tells of.'),
    status: z.enum(['pending', 'delivered', 'failed']),
    attempts: z.int(),
    response_status: z.int().nullable().describe('The HTTP status of the last answer, if there was one.'),
    error: z.string().nullable().describe('Why the last attempt failed.'),
    last_attempt_at: Time.nullable(),
    next_attempt_at: Time.nullable(),
    created_at: Time,
  })
  .meta({ id: 'WebhookDelivery' });
export type WebhookDelivery = z.infer<typeof WebhookDelivery>;

export const Webhook = z
  .object({
    id: Id,
    url: z
      .string()
      .describe("Without what may be secret: a sign-in, the query, and most of a Slack address's path."),
    events: z.array(WebhookEvent),
    format: WebhookFormat,
    pending: z.int().describe('Deliveries that wait for their first or next attempt.'),
    last_delivery: WebhookDelivery.nullable().describe('The one that was attempted last.'),
    created_at: Time,
  })
  .meta({ id: 'Webhook' });
export type Webhook = z.infer<typeof Webhook>;

export const listWebhooks = defineOperation({
  service: 'governance',
  name: 'list-webhooks',
  route: 'GET /webhooks',
  tag: 'Webhooks',
  summary: 'List webhooks',
  description: 'For the owner.',
  input: z.strictObject(paging),
  output: pageOf(Webhook),
});

export const addWebhook = defineOperation({
  service: 'governance',
  name: 'add-webhook',
  route: 'POST /webhooks',
  tag: 'Webhooks',
  summary: 'Add a webhook',
  description:
    'For the owner. Deliveries follow the Standard Webhooks specification, and hold ids, counts and links, never text. A loopback or private address is refused unless `VOUCH_WEBHOOK_ALLOWED_HOSTS` lists it.',
  input: z.strictObject({
    url: label(2000)
      .refine(
        (url) => /^https?:\/\//i.test(url) && URL.canParse(url),
        'must be an http:// or https:// address',
      )
      .refine(
        (url) => !/^[^/]*\/\/[^/?#]*%(?![\da-f]{2})/i.test(url),
        'must have %25 for a % in its user or password',
      ),
    events: z.array(WebhookEvent).min(1, 'must name at least one event').max(200),
    format: WebhookFormat.default('standard').describe(
      '`standard` sends each event as JSON. `slack` sends one message for a burst of them.',
    ),
  }),
  example: { url: 'https://hooks.example.com/vouch', events: ['memory.proposed', 'conflict.opened'] },
  output: Webhook.extend({
    secret: z.string().nullable().describe('Shown once: null when the request repeats an idempotency key.'),
  }),
  statuses: { 201: 'The webhook, with its signing secret shown this once.' },
});

export const removeWebhook = defineOperation({
  service: 'governance',
  name: 'remove-webhook',
  route: 'DELETE /webhooks/{id}',
  tag: 'Webhooks',
  summary: 'Remove a webhook',
  description: 'For the owner. Its pending deliveries are dropped.',
  input: ById,
  output: Nothing,
  statuses: { 204: 'Removed.' },
});

export const testWebhook = defineOperation({
  service: 'governance',
  name: 'test-webhook',
  route: 'POST /webhooks/{id}/test',
  tag: 'Webhooks',
  summary: 'Send a test message to a webhook',
  description:
    'For the owner. It is tried once, and the answer says how that went. If it arrives, deliveries that wait for a retry are sent at once.',
  input: ById,
  output: WebhookDelivery,
});

export const listWebhookDeliveries = defineOperation({
  service: 'governance',
  name: 'list-webhook-deliveries',
  route: 'GET /webhooks/{id}/deliveries',
  tag: 'Webhooks',
  summary: "List a webhook's deliveries",
  description: 'For the owner. Those of the last seven days, newest first.',
  input: z.strictObject({ id: Id, ...paging }),
  output: pageOf(WebhookDelivery),
});
