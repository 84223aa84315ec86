import { Webhook } from 'standardwebhooks';
import type { AuditEntry, CallOutput, addWebhook, listWebhooks } from '#contracts';
import { eventually, startReceiver, type Workspace } from '../../testing/index.js';

const PATIENCE_MS = 120_000;
const REFUSED_ONE_IN = 20;

/** A receiver of `memory.proposed` that refuses the first attempt of some deliveries. */
export async function startFlakyWebhook() {
  const seen = new Set<string>();
  const taken = new Map<string, Set<string>>();
  const violations: string[] = [];
  let secret = '';
  const receiver = await startReceiver((response, { headers, body }) => {
    const id = String(headers['webhook-id']);
    const isFirst = !seen.has(id);
    if (seen.add(id).size % REFUSED_ONE_IN === 1 && isFirst) return response.writeHead(503).end();
    try {
      const sent = new Webhook(secret).verify(body, headers as Record<string, string>);
      const { candidate_id } = (sent as { data: { candidate_id: string } }).data;
      taken.set(candidate_id, (taken.get(candidate_id) ?? new Set<string>()).add(id));
    } catch {
      violations.push(`Delivery ${id} is wrongly signed.`);
    }
    return response.end();
  });

  return {
    env: { VOUCH_WEBHOOK_ALLOWED_HOSTS: `localhost:${receiver.port}` },
    close: receiver.close,

    async addTo(owner: Workspace): Promise<void> {
      const webhook = { url: receiver.url, events: ['memory.proposed'] };
      secret = (await owner.ok.post<CallOutput<typeof addWebhook>>('/webhooks', webhook)).secret ?? '';
    },

    /** A delivery may arrive twice, but under one id. Call this when Vouch is idle. */
    async findViolations(owner: Workspace): Promise<string[]> {
      await eventually(async () => {
        const { items } = await owner.ok.get<CallOutput<typeof listWebhooks>>('/webhooks');
        return items.every(({ pending }) => pending === 0);
      }, PATIENCE_MS).catch(() => violations.push('Deliveries stay pending.'));
      for (const { target_id } of await owner.all<AuditEntry>('/audit?action=memory.proposed')) {
        const deliveries = taken.get(target_id ?? '')?.size ?? 0;
        if (deliveries !== 1) violations.push(`Proposal ${target_id} had ${deliveries} deliveries.`);
      }
      console.log(`The webhook heard of ${taken.size} proposals in ${receiver.requests.length} requests.`);
      return violations;
    },
  };
}
