// A quiet workspace's p95 while another imports --size memories and then erases them, against its p95 when idle.
import { setTimeout as pause } from 'node:timers/promises';
import { startCluster, type Workspace } from '../testing/index.js';
import { dropConflictChecks, load, PATIENCE_MS } from './speed/loading.js';
import { makeNotes } from './speed/notes.js';
import { heading, report } from './speed/report.js';
import { readFlags, percentile, showProgress, timed } from './support/index.js';
import { isDegraded } from './traffic/sender.js';

const SCOPE = 'notes';
const SUBJECT = 'leaving-customer';
const QUIET_MEMORIES = 500;
const BETWEEN_ROUNDS_MS = 200;
const LINES_PER_IMPORT = 5000;

const wanted = readFlags({ size: 100_000, seconds: 60 });
const own = makeNotes(QUIET_MEMORIES, 1);
let rounds = 0;

const requestsOf = (quiet: Workspace) => ({
  search: () => quiet.post('/search', { query: own[rounds % own.length]?.question, scopes: [SCOPE] }),
  listing: () => quiet.get(`/memories?scope=${SCOPE}`),
  note: () =>
    quiet.post('/memories', { content: `Parcel ${rounds} left the depot.`, scope: 'general', quick: true }),
});

/** Makes each request in turn, again and again, until `work` ends. */
async function sampleDuring(quiet: Workspace, work: Promise<unknown>) {
  const times = new Map<string, number[]>();
  const state = { failed: 0, isOver: false };
  const sample = async () => {
    for (; !state.isOver; rounds++) {
      for (const [name, request] of Object.entries(requestsOf(quiet))) {
        const [ms, answer] = await timed(request);
        times.set(name, [...(times.get(name) ?? []), ms]);
        if (answer.status >= 300 || isDegraded(answer)) state.failed++;
      }
      await pause(BETWEEN_ROUNDS_MS);
    }
  };
  const [ms] = await timed(() => Promise.all([sample(), work.finally(() => (state.isOver = true))]));
  return { times, failed: state.failed, ms };
}

type Sampled = Awaited<ReturnType<typeof sampleDuring>>;

function compare(what: string, busy: Sampled, idle: Sampled): void {
  heading(
    `A quiet workspace while another ${what} ${wanted.size} memories (${(busy.ms / 1000).toFixed(0)} s)`,
  );
  for (const [name, times] of busy.times) {
    const [p95, idleP95] = [percentile(times, 0.95), percentile(idle.times.get(name) ?? [], 0.95)];
    const label = `${name}: p95 ${p95.toFixed(0)} ms of ${times.length}, times the idle ${idleP95.toFixed(0)} ms`;
    report({ label, value: p95 / idleP95, atMost: 2 });
  }
  report({ label: 'Refused or degraded', value: busy.failed, atMost: 0 });
}

const cluster = await startCluster();

/** Ends when the last change has reached the index. Conflict checks go on for far longer. */
async function indexed({ slug }: Workspace): Promise<void> {
  const outboxes = ['governance', 'embedding'].map(
    (schema) => `select from ${schema}.published_outbox where workspace_slug = $1 and waiting_for <> '{}'`,
  );
  const giveUpAt = Date.now() + 4 * PATIENCE_MS;
  while ((await cluster.sql(`${outboxes.join(' union all ')} limit 1`, [slug])).length > 0) {
    if (Date.now() > giveUpAt) throw new Error('The index did not catch up.');
    await pause(1000);
  }
}

async function importAll(busy: Workspace, lines: string[]): Promise<void> {
  for (let sent = 0; sent < lines.length; sent += LINES_PER_IMPORT) {
    const part = lines.slice(sent, sent + LINES_PER_IMPORT).join('\n');
    const { status, body } = await busy.post<{ failed: number }>('/import', part, {
      'content-type': 'application/x-ndjson',
    });
    if (status >= 300 || body.failed > 0) throw new Error(`The import failed: ${JSON.stringify(body)}`);
    showProgress('Importing', Math.min(lines.length, sent + LINES_PER_IMPORT), lines.length);
  }
  await indexed(busy);
}

try {
  const [quiet, busy] = [await cluster.newWorkspace(), await cluster.newWorkspace()];
  const stage = { vouch: cluster, owner: quiet, onProgress: showProgress };
  // Dropping the checks restarts the services, so each measure begins with a warm-up.
  const settle = async () => {
    await dropConflictChecks(stage);
    await sampleDuring(quiet, pause(wanted.seconds * 250));
  };
  const lines = makeNotes(wanted.size, 2).map(({ content }) =>
    JSON.stringify({ content, scope: 'general', subject: SUBJECT }),
  );
  await load(stage, SCOPE, own, true);
  await settle();
  const idle = await sampleDuring(quiet, pause(wanted.seconds * 1000));
  compare('imports', await sampleDuring(quiet, importAll(busy, lines)), idle);
  await settle();
  const erasing = busy.ok.post('/erasures', { subject: SUBJECT }).then(() => indexed(busy));
  compare('erases', await sampleDuring(quiet, erasing), idle);
} finally {
  await cluster.dispose();
}
