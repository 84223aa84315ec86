import { jetstream, jetstreamManager } from '@nats-io/jetstream';
import { headers } from '@nats-io/transport-node';
import { afterAll, describe, expect, it } from 'vitest';
import { connectNats, eventually, newWorkspace, stack } from '../../testing/e2e/index.js';
import { DECISION, settled, user } from './sources.js';

const nats = await connectNats(stack.natsUrl);
afterAll(() => nats.close());

const session = { session_id: 'chat', messages: [user(DECISION)] };
const event = (data, type = 'vouch.session.ended.v1') =>
  JSON.stringify({ specversion: '1.0', id: 'event-1', source: 'urn:example:agent', type, data });

/** Resolves once the message is handled and erased from the stream. */
async function publish(authorization, body) {
  const sent = headers();
  if (authorization) sent.set('Authorization', authorization);
  const { stream, seq } = await jetstream(nats).publish('vouch.in.session.ended', body, { headers: sent });
  const { streams } = await jetstreamManager(nats);
  await eventually(async () => (await streams.getMessage(stream, { seq })) === null);
}

describe('intake', () => {
  it('X1 X6 takes a key with or without "Bearer", and the same event only once', async () => {
    const owner = await newWorkspace();
    const key = await owner.issueKey();
    await publish(key.secret, event(session));
    await publish(`Bearer ${key.secret}`, event(session));
    await publish(`bearer ${key.secret}`, event({ ...session, session_id: 'later' }));

    const sources = await key.all('/sources');
    expect(sources.map((source) => source.session_id)).toEqual(['later', 'chat']);
    expect(await settled(key, sources[1])).toMatchObject({ proposed: 1 });
  });

  it('G2 turns a refused session into a failed source with its reason', async () => {
    const owner = await newWorkspace();
    const key = await owner.issueKey();
    const cases = [
      [event({ ...session, messages: [user('word '.repeat(40_000))] }), 'chat', '150,000'],
      [event({ ...session, scope: 'publishable' }), 'chat', 'publishable'],
      [event({ ...session, trusted: true }), 'chat', 'data.trusted: unknown field'],
      [event(session, 'session.ended'), 'chat', 'vouch.session.ended.v1'],
      [`{"data": "${DECISION}`, null, 'not valid JSON'],
    ];
    for (const [body, session_id, cause] of cases) {
      await publish(key.secret, body);
      const [newest] = await key.all('/sources');
      expect(newest).toMatchObject({ status: 'failed', session_id, error: expect.stringContaining(cause) });
      expect(newest.error).not.toContain('Lisbon');
    }
  });

  it('A4 leaves a dead letter without text for a revoked or missing key', async () => {
    const owner = await newWorkspace();
    const key = await owner.issueKey();
    await owner.ok.delete(`/keys/${key.id}`);
    const before = new Set((await stack.operator.all('/dead-letters')).map(({ id }) => id));
    await publish(key.secret, event(session));
    await publish(undefined, event(session));

    const letters = (await stack.operator.all('/dead-letters')).filter(({ id }) => !before.has(id));
    const letter = (cause) =>
      expect.objectContaining({
        service: 'ingest',
        replayable: false,
        reason: expect.stringContaining(cause),
      });
    expect(letters).toEqual(expect.arrayContaining([letter('revoked'), letter('Authorization')]));
    expect(JSON.stringify(letters)).not.toMatch(new RegExp(`Lisbon|${key.secret}`));
    expect(await owner.all('/sources')).toEqual([]);
  });
});
