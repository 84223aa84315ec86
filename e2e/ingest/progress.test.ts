// Extraction is not running, so sources stay queued and each test delivers the later events in the order it needs.
import { randomUUID } from 'node:crypto';
import { jetstream } from '@nats-io/jetstream';
import { headers } from '@nats-io/transport-node';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { eventSubject, eventType, SESSION_ENDED, SYSTEM } from '#contracts';
import { connectNats, eventually, startCluster } from '../../testing/e2e/index.js';
import { DECISION, settled, user } from './sources.js';

const FILED = { proposed: 2, held: 1, stored: 0, already_known: 3, cancelled: false };
const EXTRACTED = { candidates: 6, cut: 4 };
const DAY_MS = 86_400_000;

let cluster, nats;
beforeAll(async () => {
  const services = ['governance', 'guardrails', 'ingest', 'gateway'];
  cluster = await startCluster({ services, env: { VOUCH_LLM_DAILY_TOKENS: '1000' } });
  nats = await connectNats(cluster.natsUrl);
});
afterAll(async () => {
  await nats?.close();
  await cluster?.dispose();
});

/** Resolves once ingest has handled the event. */
async function deliver(name, { id: source_id }, data, time = new Date()) {
  const [from] = await cluster.sql('select * from ingest.published_sources where id = $1', [source_id]);
  const id = randomUUID();
  const settlements = nats.subscribe('vouch.settled.extraction');
  const about = { source_id, workspace_id: from.workspace_id, workspace: from.workspace_slug, actor: SYSTEM };
  const event = { specversion: '1.0', id, source: '/vouch/extraction', type: eventType(name), time };
  const body = JSON.stringify({ ...event, data: { ...data, ...about } });
  await jetstream(nats).publish(eventSubject(from.workspace_slug, name), body);
  for await (const message of settlements) {
    const { service, ids } = message.json();
    if (service === 'ingest' && ids.includes(id)) return;
  }
}

const send = (client, fields = {}) =>
  client.ok.post('/sessions', { session_id: 'chat', messages: [user(DECISION)], ...fields });
const hasText = async ({ id }) =>
  (await cluster.sql('select from ingest.published_chunks where source_id = $1', [id])).length > 0;

describe('a source under way', () => {
  it('C7 X6 is done only when its hashes count and its counts are final, in any order of events', async () => {
    const owner = await cluster.newWorkspace();
    const source = await send(owner);
    await deliver('source.filed', source, FILED);
    expect((await owner.ok.get(`/sources/${source.id}`)).status).toBe('extracting');
    expect((await send(owner)).new_chunks).toBe(1);

    await deliver('source.extracted', source, EXTRACTED);
    await deliver('source.filed', source, { ...FILED, proposed: 0 });
    await deliver('source.failed', source, { reason: 'A late report.' });
    const done = { status: 'done', proposed: 2, held: 1, already_known: 3, cut: 4, error: null };
    expect(await owner.ok.get(`/sources/${source.id}`)).toMatchObject(done);
    expect((await send(owner)).new_chunks).toBe(0);
  });

  it('X6 X7 keeps its text when it fails, and finishes after a replay', async () => {
    const owner = await cluster.newWorkspace();
    const source = await send(owner);
    await deliver('source.failed', source, { reason: 'The model refused.' });
    expect((await settled(owner, source, 'failed')).error).toBe('The model refused.');
    expect(await hasText(source)).toBe(true);
    expect((await send(owner)).new_chunks).toBe(1);

    await deliver('source.extracted', source, EXTRACTED);
    await deliver('source.filed', source, FILED);
    expect((await settled(owner, source)).error).toBeNull();
    expect(await hasText(source)).toBe(false);
  });

  it('U4 is cancelled and erased when its key or session is retracted', async () => {
    const owner = await cluster.newWorkspace();
    const key = await owner.issueKey();
    const cancelled = [await send(key), await send(owner, { session_id: 'retracted' })];
    const other = await send(owner);
    await owner.ok.post('/retractions', { key_id: key.id });
    await owner.ok.post('/retractions', { session_id: 'retracted' });
    const later = await send(owner, { session_id: 'retracted' });

    for (const source of cancelled) {
      expect((await settled(owner, source, 'failed')).error).toContain('Cancelled');
      expect(await hasText(source)).toBe(false);
    }
    expect([await hasText(other), await hasText(later)]).toEqual([true, true]);
    await deliver('source.extracted', cancelled[0], EXTRACTED);
    expect((await send(owner)).new_chunks).toBe(1);
  });

  it("U4 is cancelled with its sender's session, and not with another's of that id", async () => {
    const owner = await cluster.newWorkspace();
    const [one, other] = [await owner.issueKey(), await owner.issueKey()];
    const chat = { session_id: 'chat' };
    const [cancelled, kept] = [await send(one, chat), await send(other, { ...chat, subject: 'ana' })];
    expect(await owner.ok.post('/retractions', { ...chat, key_id: one.id })).toMatchObject({ cancelled: 1 });
    expect((await settled(owner, cancelled, 'failed')).error).toContain('Cancelled');
    expect([await hasText(cancelled), await hasText(kept)]).toEqual([false, true]);
  });

  it('A10 M6 is refused when its subject was erased while it waited in the stream', async () => {
    const owner = await cluster.newWorkspace();
    const sent = headers();
    sent.set('Authorization', (await owner.issueKey()).secret);
    const data = { session_id: 'chat', subject: 'ana', messages: [user(DECISION)] };
    await cluster.service('ingest').stop();
    await jetstream(nats).publish(SESSION_ENDED.subject, JSON.stringify({ type: SESSION_ENDED.type, data }), {
      headers: sent,
    });
    await owner.ok.post('/erasures', { subject: 'ana' });
    await cluster.service('ingest').start();

    const { streams } = await jetstream(nats).jetstreamManager();
    const stream = await streams.find(SESSION_ENDED.subject);
    await eventually(async () => (await streams.info(stream)).state.messages === 0);
    expect((await owner.all('/sources')).filter(({ status }) => status !== 'failed')).toEqual([]);
  });

  it('X6 X7 survives a crash, and loses its text only seven days after it failed', async () => {
    const owner = await cluster.newWorkspace();
    const [queued, recent, old] = [await send(owner), await send(owner), await send(owner)];
    await deliver('source.failed', recent, { reason: 'Refused.' }, new Date(Date.now() - 6 * DAY_MS));
    await deliver('source.failed', old, { reason: 'Refused.' }, new Date(Date.now() - 8 * DAY_MS));
    await cluster.service('ingest').kill();
    await cluster.service('ingest').start();

    await eventually(async () => !(await hasText(old)));
    expect([await hasText(queued), await hasText(recent)]).toEqual([true, true]);
    expect((await settled(owner, old, 'failed')).error).toMatch(/^Refused\..*send it again/);
  });
});

it("G2 new text is refused once the workspace's daily LLM tokens are spent", async () => {
  const [spent, thrifty] = [await cluster.newWorkspace(), await cluster.newWorkspace()];
  const { id } = await send(spent);
  await cluster.sql(`
    create schema if not exists extraction;
    create view extraction.published_token_use as
      select workspace_id, 1000 as tokens_today from ingest.sources where id = '${id}'`);

  await expect(send(spent)).rejects.toThrow(/429.*quota_exceeded.*1,000/);
  expect((await send(thrifty)).status).toBe('queued');
});
