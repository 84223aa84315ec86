import type { WebhookEvent, WebhookFormat } from '#contracts';
import type { WebhookDeliveryEntity } from '../../entities/index.js';

export type Told = Pick<WebhookDeliveryEntity, 'id' | 'type' | 'data' | 'created_at'>;

interface Place {
  workspace: string;
  publicUrl: string;
}

/** For one, for several, and the page that shows them. A digest lists them in this order. */
const WORDING: Record<WebhookEvent, [one: string, many: string, page: string]> = {
  'memory.proposed': ['new proposal to review', 'new proposals to review', '/inbox'],
  'conflict.opened': ['new conflict to settle', 'new conflicts to settle', '/conflicts'],
  'conflict.resolved': ['conflict settled', 'conflicts settled', '/conflicts'],
  'candidate.approved': ['proposal approved', 'proposals approved', '/inbox'],
  'memory.rejected': ['proposal rejected', 'proposals rejected', '/inbox'],
  'memory.approved': ['memory added by review', 'memories added by review', '/memories'],
  'memory.created': ['memory written', 'memories written', '/memories'],
  'memory.merged': ['memory updated', 'memories updated', '/memories'],
  'memory.edited': ['memory edited', 'memories edited', '/memories'],
  'memory.hidden': ['memory hidden', 'memories hidden', '/memories'],
  'memory.superseded': ['memory superseded', 'memories superseded', '/memories'],
  'memory.restored': ['memory restored', 'memories restored', '/memories'],
  'memory.completed': ['commitment completed', 'commitments completed', '/memories'],
  'memory.erased': ['memory erased', 'memories erased', '/memories'],
};

function pageOf({ type, data }: Told): string {
  if (type === 'webhook.test' || type === 'digest') return '/webhooks';
  const { memory_id, candidate_id } = data as { memory_id?: string; candidate_id?: string };
  if (memory_id && type !== 'memory.erased') return `/memories/${memory_id}`;
  return candidate_id ? `/inbox/${candidate_id}` : WORDING[type][2];
}

const standardBody = (told: Told, { workspace, publicUrl }: Place) => ({
  type: told.type,
  timestamp: told.created_at.toISOString(),
  data: { ...told.data, workspace, url: publicUrl + pageOf(told) },
});

function slackBody({ type, data }: Told, { workspace, publicUrl }: Place) {
  const link = (page: string, words: string) => `<${publicUrl.replaceAll('&', '&amp;')}${page}|${words}>`;
  const counts = data as Record<string, number>;
  const parts = Object.entries(WORDING).flatMap(([name, [one, many, page]]) => {
    const count = counts[name];
    return count ? [link(page, `${count.toLocaleString('en')} ${count === 1 ? one : many}`)] : [];
  });
  const news = type === 'digest' ? parts.join(', ') : `a test of ${link('/webhooks', 'this webhook')}`;
  return { text: `Vouch (${workspace}): ${news}.`, unfurl_links: false };
}

export const bodyOf = (format: WebhookFormat, told: Told, place: Place): string =>
  JSON.stringify((format === 'slack' ? slackBody : standardBody)(told, place));
