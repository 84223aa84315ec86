import { jetstreamManager } from '@nats-io/jetstream';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { connectNats, eventually, startCluster } from '../../testing/e2e/index.js';
import { addWebhook, answering } from '../webhooks/steps.js';
import { contents, found, ids, propose, refusal, remember, session } from './steps.js';

let cluster;
beforeAll(async () => {
  cluster = await startCluster({
    replicas: { governance: 2 },
    env: { VOUCH_WEBHOOK_ALLOWED_HOSTS: 'localhost' },
  });
});
afterAll(() => cluster?.dispose());

async function without(names, work) {
  const stopped = names.flatMap((name) => cluster.replicas.get(name));
  await Promise.all(stopped.map((replica) => replica.stop()));
  try {
    await work();
  } finally {
    await cluster.start();
  }
}

const tally = (answers) =>
  Object.fromEntries(
    [...new Set(answers.map(({ status }) => status))].map((status) => [
      status,
      answers.filter((one) => one.status === status).length,
    ]),
  );

describe('with two governance replicas', () => {
  it('P5 lets one of several reviews at once win', async () => {
    const owner = await cluster.newWorkspace();
    const editor = await owner.addPerson('editor');
    const key = await owner.issueKey();
    for (const topic of ['Parking is behind the depot', 'Lunch is at noon', 'The lift is slow']) {
      const { id } = await propose(key, topic, { scope: 'general' });
      const answers = await Promise.all(
        [owner, editor, owner, editor].map((person, index) =>
          person.post(`/memory-candidates/${id}/${index < 3 ? 'approve' : 'reject'}`),
        ),
      );
      expect(tally(answers)).toEqual({ 200: 1, 409: 3 });
      const { status } = await owner.ok.get(`/memory-candidates/${id}`);
      expect((await owner.all('/memories')).filter(({ content }) => content === topic)).toHaveLength(
        status === 'approved' ? 1 : 0,
      );
    }
  });

  it('P9 keeps both quotas under 200 proposals at once', async () => {
    const owner = await cluster.newWorkspace();
    const key = await owner.issueKey();
    const answers = await Promise.all(
      Array.from({ length: 200 }, (_, index) =>
        key.post('/memory-candidates', {
          content: `Item ${index}`,
          type: 'fact',
          session_id: index < 60 ? 'crowded' : `s${index % 10}`,
        }),
      ),
    );
    expect(tally(answers)).toEqual({ 202: 100, 429: 100 });
    expect(await owner.all('/memory-candidates')).toHaveLength(100);
    expect((await owner.all('/memory-candidates?session_id=crowded')).length).toBeLessThanOrEqual(20);
  });

  it('C5 makes one memory of one text sent to both', async () => {
    const owner = await cluster.newWorkspace();
    const answers = await Promise.all(
      Array.from({ length: 20 }, () =>
        owner.post('/memories', { content: 'Bins go out on Tuesday', quick: true }),
      ),
    );
    expect(tally(answers)).toEqual({ 200: 19, 201: 1 });
  });
});

describe('webhooks', () => {
  it('P11 get each delivery once from two replicas, and the one that a crash cut off again', async () => {
    const owner = await cluster.newWorkspace();
    const key = await owner.issueKey();
    const webhook = await addWebhook(owner, { respond: () => undefined });
    const proposals = await Promise.all(
      Array.from({ length: 12 }, (_, floor) => propose(key, `Floor ${floor} has a kitchen`)),
    );
    await webhook.heard(1);
    await Promise.all(cluster.replicas.get('governance').map((replica) => replica.kill()));

    const cutOff = webhook.requests.length;
    webhook.respond = answering(200);
    // Stands in for the wait until the dead replica's claim runs out.
    await cluster.sql('update governance.webhooks set free_at = now()');
    await cluster.start();
    const heard = (await webhook.heard(cutOff + proposals.length)).slice(cutOff);
    await eventually(async () => (await owner.all('/webhooks'))[0].pending === 0);
    expect(webhook.requests).toHaveLength(cutOff + proposals.length);
    expect(heard.map(({ data }) => data.candidate_id).sort()).toEqual(ids(proposals).sort());
  });
});

describe('with services down', () => {
  it('C8 C1 R6 X6 saves and briefs a write without models or search, and catches up although the stream was lost', async () => {
    const owner = await cluster.newWorkspace();
    let memory, source;
    await without(['embedding', 'extraction', 'search'], async () => {
      memory = await remember(owner, 'We decided to double the ad budget', { scope: 'general' });
      expect(memory).toMatchObject({ type: 'fact', confidence: 0.8 });
      expect((await owner.ok.get('/scopes/general/brief')).markdown).toContain('double the ad budget');
      expect(await owner.ok.get('/status')).toMatchObject({
        idle: false,
        services: { search: 'down', governance: 'up' },
      });
      await remember(owner, 'Flyers did nothing', { type: 'campaign_outcome' });
      expect((await owner.ok.get('/scopes/personal/campaign-history')).markdown).toContain('Flyers');

      source = await owner.ok.post(
        '/sessions',
        session('lost', ['We decided to move the launch to Lisbon.']),
      );
      const nats = await connectNats(cluster.natsUrl);
      const { streams } = await jetstreamManager(nats);
      await eventually(() =>
        streams.getMessage('VOUCH_EVENTS', { last_by_subj: `vouch.events.${owner.slug}.source.accepted` }),
      );
      await streams.purge('VOUCH_EVENTS');
      await nats.close();
    });
    await owner.idle();
    expect(await owner.ok.get(`/sources/${source.id}`)).toMatchObject({ status: 'done', proposed: 1 });
    expect(ids(await found(owner, { query: 'marketing spend', scopes: ['general'] }))).toEqual([memory.id]);
  });

  it('T1 takes a proposal while the judge is down, and judges it when it is back', async () => {
    const owner = await cluster.newWorkspace();
    const key = await owner.issueKey();
    const old = await remember(owner, 'The office rent is $3,000 a month.');
    await owner.idle();
    await without(['extraction'], async () => {
      expect((await propose(key, 'The office rent is $3,400 a month.')).replaces).toEqual([]);
      expect((await owner.ok.get('/status')).idle).toBe(false);
    });
    expect((await owner.idle()).failed).toBe(0);
    expect(await owner.all('/memory-candidates')).toMatchObject([{ replaces: [{ memory_id: old.id }] }]);
  });

  it('G1 stores nothing without guardrails', async () => {
    const owner = await cluster.newWorkspace();
    await without(['guardrails'], async () => {
      expect(refusal(await owner.post('/memories', { content: 'Unchecked' }))).toBe('503 unavailable');
    });
    expect(await owner.all('/memories')).toEqual([]);
  });

  it('A4 M6 U4 weighs queued sources by what happened since, and recalls without governance', async () => {
    const owner = await cluster.newWorkspace();
    const editor = await owner.addPerson('editor');
    const revoked = await owner.issueKey({ trusted: true, person_id: editor.id });
    const leaver = await owner.addPerson('editor');
    const [retracted, other] = [await owner.issueKey(), await owner.issueKey()];
    const decided = (place) => [`We decided to move the launch to ${place}.`];
    await remember(owner, 'Parking is behind the depot');

    let cancelled;
    await without(['extraction'], async () => {
      await revoked.ok.post(
        '/sessions',
        session('revoked', decided('Lisbon'), { scope: 'general', skip_review: true }),
      );
      await leaver.ok.post(
        '/sessions',
        session('left', decided('Cork'), { scope: 'general', skip_review: true }),
      );
      await owner.ok.delete(`/people/${leaver.id}`);
      cancelled = await retracted.ok.post('/sessions', session('retracted', decided('Oslo')));
      await other.ok.post('/sessions', session('erased', decided('Quito'), { subject: 'ana' }));
      await owner.ok.delete(`/keys/${revoked.id}`);
      expect(await owner.ok.post('/retractions', { key_id: retracted.id })).toMatchObject({ cancelled: 1 });
      expect(await owner.ok.post('/erasures', { subject: 'ana' })).toMatchObject({ sources: 1 });
    });
    await owner.idle();
    const waiting = await owner.all('/memory-candidates');
    expect(waiting.sort((a, b) => a.session_id.localeCompare(b.session_id))).toMatchObject([
      { session_id: 'left', person: { id: owner.id }, assistant: null },
      { session_id: 'revoked', person: { id: owner.id }, assistant: { id: revoked.id } },
    ]);
    expect((await owner.ok.get(`/sources/${cancelled.id}`)).status).toBe('failed');
    expect(contents(await owner.all('/memories'))).toEqual(['Parking is behind the depot']);

    await Promise.all(cluster.replicas.get('governance').map((replica) => replica.stop()));
    expect(contents(await found(other, { query: 'where to leave the car' }))).toEqual([
      'Parking is behind the depot',
    ]);
  });
});
