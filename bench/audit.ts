// How the audit service's work and memory grow with its log. The events are put straight on the
// stream, as a bulk import would make them, and the log is read through the public API.
// An argument sets the larger of the two sizes.
import { randomUUID } from 'node:crypto';
import { jetstream } from '@nats-io/jetstream';
import { eventSubject, eventType, type CallOutput, type verifyAudit } from '#contracts';
import { connectNats, eventually, startCluster } from '../testing/index.js';
import { medianMs, timed, withPeakMemory } from './support/measure.js';

const LARGEST = Number(process.argv[2] ?? 300_000);
const SIZES = [LARGEST / 10, LARGEST];
const PUBLISHED_AT_ONCE = 300;
const EVENTS_OF_A_MEMORY = ['memory.imported', 'memory.embedded', 'memory.indexed'];

const cluster = await startCluster({ services: ['governance', 'guardrails', 'audit', 'gateway'] });
const nats = await connectNats(cluster.natsUrl);
const stream = jetstream(nats);
const owner = await cluster.newWorkspace();
const [workspace] = await cluster.sql<{ id: string }>(
  'select id from governance.workspaces where slug = $1',
  [owner.slug],
);
let lastMemory = '';

/** Published under a name that only audit listens to, so that no other service's work is measured. */
function publishMemory(): Promise<unknown>[] {
  lastMemory = randomUUID();
  const actor = { kind: 'person', id: owner.id, person_id: owner.id };
  const data = {
    workspace_id: workspace?.id,
    workspace: owner.slug,
    actor,
    memory_id: lastMemory,
    scope: 'general',
    version: 1,
  };
  return EVENTS_OF_A_MEMORY.map((name) => {
    const event = {
      specversion: '1.0',
      id: randomUUID(),
      source: '/vouch/ingest',
      type: eventType(name),
      time: new Date(),
      subject: lastMemory,
      data,
    };
    return stream.publish(eventSubject(owner.slug, 'memory.cooled'), JSON.stringify(event));
  });
}

const logged = async (): Promise<number> =>
  (await owner.ok.get<{ items: { seq: number }[] }>('/audit?order=newest&limit=1')).items[0]?.seq ?? 0;

async function grow(size: number): Promise<number> {
  const before = await logged();
  let count = before;
  for (; count < size; count += PUBLISHED_AT_ONCE) {
    await Promise.all(
      Array.from({ length: PUBLISHED_AT_ONCE / EVENTS_OF_A_MEMORY.length }, publishMemory).flat(),
    );
  }
  await eventually(async () => (await logged()) >= count, 600_000);
  return count - before;
}

const pageMs = (query: string): Promise<number> => medianMs(() => owner.ok.get(`/audit?${query}`));

async function verify() {
  const { ms, result, peakMb } = await withPeakMemory([cluster.service('audit')], () =>
    owner.ok.get<CallOutput<typeof verifyAudit>>('/audit/verify'),
  );
  if (!result.valid) throw new Error(`The log is not valid: ${JSON.stringify(result)}`);
  return {
    entries: result.entries,
    'verified/s': Math.round((result.entries / ms) * 1000),
    'peak MB': peakMb,
  };
}

try {
  await owner.idle();
  const rows = [];
  for (const size of SIZES) {
    const [ms, appended] = await timed(() => grow(size));
    rows.push({
      ...(await verify()),
      'appended/s': Math.round((appended / ms) * 1000),
      'page ms': await pageMs('order=newest'),
      'by target ms': await pageMs(`target_id=${lastMemory}`),
      'by actor ms': await pageMs(`actor_id=${randomUUID()}`),
    });
  }
  console.table(rows);
} finally {
  await nats.close();
  await cluster.dispose();
}
