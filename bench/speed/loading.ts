import { setTimeout as sleep } from 'node:timers/promises';
import { jetstreamManager } from '@nats-io/jetstream';
import type { Memory } from '#contracts';
import { connectNats, eventually, type Cluster, type Vouch, type Workspace } from '../../testing/index.js';
import type { OnProgress } from '../support/index.js';
import type { Note } from './notes.js';

const BATCH = 100;
const POLL_MS = 200;
export const PATIENCE_MS = 30 * 60_000;

type Running = Vouch | Cluster;

export interface Stage<Stack extends Running = Vouch> {
  vouch: Stack;
  owner: Workspace;
  onProgress: OnProgress;
}

/** How many events the given services have yet to handle. */
async function awaitedBy({ vouch }: Stage<Running>, services: string[]): Promise<number> {
  const outboxes = ['governance', 'embedding', 'search'].map(
    (schema) => `select waiting_for from ${schema}.published_outbox`,
  );
  const [row] = await vouch.sql<{ count: string }>(
    `select count(*) from (${outboxes.join(' union all ')}) outbox where waiting_for && $1`,
    [services],
  );
  return Number(row?.count);
}

export async function load(
  stage: Stage<Running>,
  scope: string,
  notes: Note[],
  quick: boolean,
): Promise<void> {
  await stage.owner.addScope(scope);
  await addNotes(stage, scope, notes, quick);
}

/** Writes the notes two batches at a time, and returns when the index holds the last of them. */
export async function addNotes(
  stage: Stage<Running>,
  scope: string,
  notes: Note[],
  quick: boolean,
): Promise<void> {
  const { owner, onProgress } = stage;
  const unsent = [...notes];
  const write = async () => {
    while (unsent.length > 0) {
      const items = unsent
        .splice(0, BATCH)
        .map(({ content, subject }) => ({ content, subject, scope, quick }));
      const stored = await owner.ok.post<{ items: { memory?: Memory }[] }>('/memories/batch', { items });
      const refused = stored.items.find(({ memory }) => !memory);
      if (refused) throw new Error(`A note was not stored: ${JSON.stringify(refused)}`);
      onProgress(`Writing to ${scope}`, notes.length - unsent.length, notes.length);
    }
  };
  await Promise.all([write(), write()]);
  const deadline = Date.now() + PATIENCE_MS;
  for (let left = notes.length; left > 0;) {
    if (Date.now() > deadline) throw new Error(`${left} notes did not become searchable.`);
    // Counting costs time too, so it is rare until the end is near.
    await sleep(left > 1000 && left < notes.length ? 10 * POLL_MS : POLL_MS);
    left = await awaitedBy(stage, ['embedding', 'search']);
    onProgress(`Indexing ${scope}`, Math.max(0, notes.length - left), notes.length);
  }
}

/**
 * Each new memory is checked for conflicts once it is searchable. After a load those checks go on for minutes and
 * would slow whatever is measured next, so the ones that are left are dropped.
 */
export async function dropConflictChecks(stage: Stage<Running>): Promise<void> {
  const { vouch, owner } = stage;
  await eventually(async () => (await awaitedBy(stage, ['audit'])) === 0, PATIENCE_MS);
  await vouch.sql(`delete from search.outbox where name = 'memory.indexed'`);
  const nats = await connectNats(vouch.natsUrl);
  await (await jetstreamManager(nats)).streams.purge('VOUCH_EVENTS');
  await nats.close();
  // This ends the check that is under way, and gives every row the same fresh start.
  await vouch.restart();
  await owner.idle(PATIENCE_MS);
}
