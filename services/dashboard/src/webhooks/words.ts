import type { WebhookDelivery, WebhookEvent, WebhookFormat } from '#contracts';
import { count } from '../ui/words.js';

export const FORMAT_NAMES: Record<WebhookFormat, string> = { slack: 'Slack', standard: 'Signed JSON' };

export const EVENT_NAMES: Record<WebhookEvent, string> = {
  'memory.proposed': 'New proposal',
  'conflict.opened': 'New conflict',
  'conflict.resolved': 'Conflict settled',
  'candidate.approved': 'Proposal approved',
  'memory.rejected': 'Proposal rejected',
  'memory.approved': 'Memory added by review',
  'memory.created': 'Memory written',
  'memory.merged': 'Memory updated',
  'memory.edited': 'Memory edited',
  'memory.hidden': 'Memory hidden',
  'memory.superseded': 'Memory superseded',
  'memory.restored': 'Memory restored',
  'memory.completed': 'Commitment completed',
  'memory.erased': 'Memory erased',
};

export function titleOf({ type, count: events }: WebhookDelivery): string {
  if (type === 'digest') return `Digest of ${count(events, 'event')}`;
  return type === 'webhook.test' ? 'Test' : EVENT_NAMES[type as WebhookEvent];
}
