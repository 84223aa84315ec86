import { Vouch } from 'vouch';
import { describe, expect, it } from 'vitest';
import { KeyedHasher } from '#platform';
import { DataFolder } from '../../cli/src/data-folder/data-folder.js';
import { SealedReceivers } from '../../services/governance/src/webhooks/receivers/sealed-receivers.js';
import { eventually, newWorkspace, stack } from '../../testing/e2e/index.js';
import { grpc } from '../doors/doors.js';
import { approve, propose, refusal, remember } from '../governance/steps.js';
import { tracesOf } from '../governance/traces.js';
import { addWebhook, answering, receiverFor } from './steps.js';

const events = ['memory.proposed'];
const until = (webhook, expected) =>
  eventually(async () => void expect(await webhook.deliveries()).toMatchObject(expected));

/** Stands in for the wait that a digest or a retry would take. */
const skipWait = ({ id }, which = 'true') =>
  stack.sql(
    `update governance.webhook_deliveries set next_attempt_at = now() where webhook_id = $1 and status = 'pending' and ${which}`,
    [id],
  );

async function team() {
  const owner = await newWorkspace();
  return { owner, key: await owner.issueKey() };
}

describe('deliveries', () => {
  it('P11 tell of proposals and conflicts, signed, with ids and links and no text', async () => {
    const [{ owner, key }, other] = await Promise.all([team(), team()]);
    const webhook = await addWebhook(owner, { events: ['memory.proposed', 'conflict.opened'] });
    const fields = { scope: 'general', subject: 'zanzibar-7' };
    const old = await remember(owner, 'The Zanzibar budget is $50,000', fields);
    await propose(other.key, 'This belongs to another workspace');
    const said = { ...fields, evidence: 'Zanzibar gets more', session_id: 'zanzibar-chat' };
    const proposal = await propose(key, 'The Zanzibar budget is $80,000', said);
    await propose(key, 'The Zanzibar budget is $80,000', said);
    const { memory } = await approve(owner, proposal);

    const [proposed, conflict] = await webhook.heard(2);
    expect(proposed).toEqual({
      type: 'memory.proposed',
      timestamp: expect.stringMatching(/^\d{4}-.*Z$/),
      data: {
        candidate_id: proposal.id,
        action: 'add',
        scope: 'general',
        source_id: null,
        key_id: key.id,
        actor: { kind: 'key', id: key.id, person_id: owner.id },
        workspace: owner.slug,
        url: proposal.review_url,
      },
    });
    expect(conflict).toMatchObject({ type: 'conflict.opened', data: { url: `${stack.url}/conflicts` } });
    expect(conflict.data.memory_ids.sort()).toEqual([old.id, memory.id].sort());
    expect(JSON.stringify(webhook.requests)).not.toMatch(/zanzibar|,000/i);
    await until(
      webhook,
      webhook.requests
        .toReversed()
        .map(({ headers }) => ({ id: headers['webhook-id'], status: 'delivered', attempts: 1 })),
    );
  });

  it('P11 reach Slack as one digest for a burst, and as one after an outage', async () => {
    const { owner, key } = await team();
    const slack = await addWebhook(owner, {
      format: 'slack',
      events: ['memory.proposed', 'memory.rejected'],
    });
    const burst = await Promise.all(
      [1, 2, 3, 4, 5].map((floor) => propose(key, `Floor ${floor} has a kitchen`)),
    );
    await owner.ok.post(`/memory-candidates/${burst[0].id}/reject`);
    await skipWait(slack);
    const inbox = (words) => `<${stack.url}/inbox|${words}>`;
    expect(await slack.heard(1)).toEqual([
      {
        text: `Vouch (${owner.slug}): ${inbox('5 new proposals to review')}, ${inbox('1 proposal rejected')}.`,
        unfurl_links: false,
      },
    ]);

    slack.respond = answering(429, { 'retry-after': '600' });
    await propose(key, 'The lift is slow');
    await skipWait(slack);
    await until(slack, [{ status: 'pending', response_status: 429 }, { count: 6 }]);
    slack.respond = answering(200);
    await propose(key, 'The roof leaks');
    await skipWait(slack, 'gathering');
    await stack.sql('update governance.webhooks set free_at = now() where id = $1', [slack.id]);
    await until(slack, [{ type: 'digest', status: 'delivered', count: 2 }, { count: 6 }]);
    expect((await slack.heard(3))[2].text).toContain('2 new proposals');
  });

  it('P11 are retried under one id, go on once a test arrives, and are given up in the end', async () => {
    const { owner, key } = await team();
    const webhook = await addWebhook(owner, { respond: answering(503, { 'retry-after': '600' }) });
    await propose(key, 'The lift is slow');
    await until(webhook, [{ status: 'pending', attempts: 1, error: 'The receiver answered 503.' }]);
    const [{ pending, last_delivery: failed }] = await owner.all('/webhooks');
    expect(pending).toBe(1);
    expect(Date.parse(failed.next_attempt_at) - Date.parse(failed.last_attempt_at)).toBe(600_000);

    webhook.respond = answering(204);
    expect(await owner.ok.post(`/webhooks/${webhook.id}/test`)).toMatchObject({ status: 'delivered' });
    await until(webhook, [{ type: 'webhook.test' }, { status: 'delivered', attempts: 2, error: null }]);
    const [first, , again] = webhook.requests;
    expect([again.headers['webhook-id'], again.body]).toEqual([failed.id, first.body]);

    webhook.respond = answering(500);
    await stack.sql(
      `update governance.webhook_deliveries set status = 'pending', attempts = 10, next_attempt_at = now() where id = $1`,
      [failed.id],
    );
    await until(webhook, [{}, { status: 'failed', attempts: 11, next_attempt_at: null }]);
  });

  it('P11 wait neither for a receiver that hangs nor behind one that is refused', async () => {
    const { owner, key } = await team();
    const hanging = [];
    let overtook = false;
    const dead = await addWebhook(owner, { respond: (response) => hanging.push(response) });
    const picky = await addWebhook(owner, {
      respond(response, { body }) {
        overtook ||= hanging.some(({ closed }) => !closed);
        answering(body === picky.requests[0].body ? 400 : 200)(response);
      },
    });
    await propose(key, 'The lift is slow');
    await Promise.all([dead.heard(1), picky.heard(1)]);
    await propose(key, 'The roof leaks');

    await until(picky, [{ status: 'delivered' }, { status: 'pending', response_status: 400 }]);
    await owner.idle();
    expect(overtook).toBe(true);
    expect(await dead.deliveries()).toMatchObject(Array(2).fill({ status: 'pending' }));
  });

  it('P11 are refused at each attempt once their address is no longer allowed', async () => {
    const { owner, key } = await team();
    const webhook = await addWebhook(owner);
    const hasher = new KeyedHasher(new DataFolder(stack.dataDir).read('secrets/vouch-secret'));
    const receiver = { url: `http://127.0.0.1:${webhook.port}/`, secret: webhook.secret };
    const sealed = new SealedReceivers(hasher).seal(webhook.id, receiver);
    await stack.sql('update governance.webhooks set sealed = $2 where id = $1', [webhook.id, sealed]);
    await propose(key, 'The lift is slow');
    await until(webhook, [{ error: expect.stringContaining('VOUCH_WEBHOOK_ALLOWED_HOSTS') }]);
    expect(webhook.requests).toEqual([]);
  });
});

describe('webhooks', () => {
  it("P11 A3 A6 are for their workspace's owner alone", async () => {
    const [{ owner, key }, stranger] = await Promise.all([team(), newWorkspace()]);
    const { id, url, requests } = await addWebhook(owner);
    const about = (client) => [
      client.get(`/webhooks/${id}/deliveries`),
      client.post(`/webhooks/${id}/test`),
      client.delete(`/webhooks/${id}`),
    ];
    for (const client of [key, await owner.addPerson('editor')]) {
      const answers = [...about(client), client.get('/webhooks'), client.post('/webhooks', { url, events })];
      expect((await Promise.all(answers)).map(refusal)).toEqual(Array(5).fill('403 forbidden'));
    }
    expect((await Promise.all(about(stranger))).map(refusal)).toEqual(Array(3).fill('404 not_found'));
    expect(await stranger.all('/webhooks')).toEqual([]);
    expect(requests).toEqual([]);
  });

  it('P11 refuse a private address, bad input and a twenty-first', async () => {
    const owner = await newWorkspace();
    const { url, port } = await receiverFor(owner);
    for (const [fields, detail] of [
      [{ url: `http://127.0.0.1:${port}/` }, /^url: .*private.*VOUCH_WEBHOOK_ALLOWED_HOSTS/],
      [{ url: url.replace('http', 'ftp') }, /^url: must be an http/],
      [{ url: 'http://' }, /^url: must be an http/],
      [{ url: url.replace('//', '//100%@') }, /^url: /],
      [{ events: [] }, /^events: /],
      [{ events: ['memory.propose'] }, /^events.*memory\.proposed/],
      [{ format: 'teams' }, /^format: /],
    ]) {
      const { status, body } = await owner.post('/webhooks', { url, events, ...fields });
      expect([status, body.detail]).toEqual([400, expect.stringMatching(detail)]);
    }
    const answers = await Promise.all(
      Array.from({ length: 21 }, () => owner.post('/webhooks', { url, events })),
    );
    expect(answers.filter(({ status }) => status !== 201).map(refusal)).toEqual(['429 quota_exceeded']);
  });

  it('P11 U1 keep their secret and address out of every table, stream and log, and are audited', async () => {
    const owner = await newWorkspace();
    const slack = await addWebhook(owner, { format: 'slack', path: '/quokkatoken' });
    const standard = await addWebhook(owner, { path: '?key=quokkatoken' });
    await owner.ok.post(`/webhooks/${slack.id}/test`);
    expect(slack.requests).toMatchObject([{ path: '/hook/quokkatoken' }]);
    const listed = await owner.all('/webhooks');
    expect(listed.map(({ url }) => url)).toEqual([
      `${standard.url}?…`,
      `http://localhost:${slack.port}/…oken`,
    ]);
    expect(JSON.stringify(listed)).not.toContain('whsec_');
    await owner.idle();
    for (const word of ['quokkatoken', slack.secret.slice(6)])
      expect(await tracesOf(stack, word)).toEqual([]);

    await stack.sql(`update governance.webhooks set sealed = reverse(sealed) where id = $1`, [slack.id]);
    expect((await owner.ok.post(`/webhooks/${slack.id}/test`)).error).toContain('add it again');
    expect((await owner.delete(`/webhooks/${slack.id}`)).status).toBe(204);
    await owner.idle();
    expect(await owner.all(`/audit?target_id=${slack.id}`)).toMatchObject([
      { action: 'webhook.added', actor: { id: owner.id }, details: { format: 'slack', events } },
      { action: 'webhook.tested', details: { status: 'delivered' } },
      { action: 'webhook.tested', details: { status: 'failed' } },
      { action: 'webhook.removed' },
    ]);
  });

  it('P11 are the same over gRPC and the SDK, and added and tested once for an idempotency key', async () => {
    const owner = await newWorkspace();
    const { url, requests } = await receiverFor(owner);
    const { token } = owner;
    const vouch = new Vouch({ url: owner.url, token });
    const add = () => vouch.addWebhook({ url, events }, { idempotencyKey: 'add' });
    const { id, secret } = await add();
    expect(secret).toMatch(/^whsec_/);
    expect(await add()).toMatchObject({ id, url, secret: null });

    const test = () => grpc.call('TestWebhook', { id }, { token, idempotencyKey: 'test' });
    expect(await test()).toEqual(await test());
    expect(requests).toHaveLength(1);
    const { items } = await grpc.call('ListWebhookDeliveries', { id }, { token });
    expect(items).toMatchObject([{ status: 'delivered', response_status: 200 }]);

    const second = await grpc.call('AddWebhook', { url, events, format: 'slack' }, { token });
    await grpc.call('RemoveWebhook', { id }, { token });
    expect((await vouch.listWebhooks()).items).toMatchObject([{ id: second.id, format: 'slack' }]);
  });
});
