import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { jetstream, jetstreamManager } from '@nats-io/jetstream';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { connectNats, eventually, startServers } from '../../../testing/index.js';
import { query } from './query.js';

let servers;
beforeAll(async () => {
  servers = await startServers();
});
afterAll(() => servers?.dispose());

const fileOf = (name) => readFileSync(join(servers.dataDir, name), 'utf8');

describe('the embedded NATS', () => {
  const INTAKE = 'vouch.in.session.ended';
  const EVENT = 'vouch.events.acme.memory.approved';

  async function connectAs(user) {
    const signIn = user === 'listener' ? `listener:${fileOf('secrets/nats-listener-password').trim()}@` : '';
    const connection = await connectNats(
      user === 'vouch' ? servers.nats.url : `nats://${signIn}127.0.0.1:${servers.nats.port}`,
    );
    onTestFinished(() => connection.close());
    return connection;
  }

  async function overhear(connection, subject) {
    const heard = { messages: [], refusal: undefined };
    connection.subscribe(subject, {
      callback: (error, message) =>
        error
          ? (heard.refusal = error.message)
          : heard.messages.push(`${message.subject} ${message.string()}`),
    });
    await connection.flush();
    return heard;
  }

  beforeAll(async () => {
    const service = await connectNats(servers.nats.url);
    await (await jetstreamManager(service)).streams.add({ name: 'INTAKE', subjects: [INTAKE] });
    await service.close();
  });

  it("acknowledges an agent's session, and shows its text and the services' replies to no other agent", async () => {
    const [agent, other, service] = await Promise.all(['agent', 'agent', 'vouch'].map(connectAs));
    const inboxes = await overhear(other, '_INBOX.>');
    service.subscribe('vouch.call.example', { callback: (_error, message) => message.respond('a memory') });

    expect((await service.request('vouch.call.example')).string()).toBe('a memory');
    const ack = await jetstream(agent).publish(INTAKE, 'a private conversation');

    expect(ack.stream).toBe('INTAKE');
    await eventually(() => inboxes.messages.length > 0);
    expect(inboxes.messages).toEqual([expect.stringContaining('"seq"')]);
    expect(inboxes.messages.join()).not.toMatch(/private|memory/);
  });

  it.each([
    ['agent', INTAKE],
    ['agent', '>'],
    ['agent', '_VOUCH.>'],
    ['agent', 'vouch.events.>'],
    ['listener', INTAKE],
    ['listener', '>'],
    ['listener', '_VOUCH.>'],
  ])('does not let the %s subscribe to %s', async (user, subject) => {
    const heard = await overhear(await connectAs(user), subject);
    await eventually(() => expect(heard.refusal).toMatch(/Permissions Violation/i));
  });

  it.each([
    ['agent', 'vouch.call.example'],
    ['agent', '$JS.API.STREAM.MSG.GET.INTAKE'],
    ['agent', EVENT],
    ['listener', INTAKE],
    ['listener', EVENT],
  ])('does not let the %s publish to %s', async (user, subject) => {
    const [client, service] = await Promise.all([user, 'vouch'].map(connectAs));
    const heard = await overhear(service, subject);
    client.publish(subject, '{}');
    await client.flush();
    service.publish(subject, 'from a service');

    await eventually(() => heard.messages.length > 0);
    expect(heard.messages).toEqual([`${subject} from a service`]);
  });

  it('lets the listener hear events', async () => {
    const [listener, service] = await Promise.all(['listener', 'vouch'].map(connectAs));
    const heard = await overhear(listener, 'vouch.events.>');
    service.publish(EVENT, 'ids');
    await eventually(() => expect(heard.messages).toEqual([`${EVENT} ids`]));
  });

  it.each(['vouch', 'listener'])('refuses %s with a wrong password', async (user) => {
    await expect(connectNats(`nats://${user}:wrong@127.0.0.1:${servers.nats.port}`)).rejects.toThrow(
      /Authorization/i,
    );
  });
});

describe('the embedded Postgres', () => {
  it('listens on loopback only, behind a password', async () => {
    const url = new URL(servers.postgres.url);
    const listening = `select current_setting('listen_addresses') as tcp, current_setting('unix_socket_directories') as unix`;
    expect(await query(url.href, listening)).toEqual([{ tcp: '127.0.0.1', unix: '' }]);

    url.password = 'wrong';
    await expect(query(url.href, 'select 1')).rejects.toThrow(/password authentication failed/);
  });

  it('counts and folds letters beyond ASCII', async () => {
    expect(await query(servers.postgres.url, `select lower('ÄΩ'), length('予算')`)).toEqual([
      { lower: 'äω', length: 2 },
    ]);
  });

  it('keeps the text of a failed statement out of its log', async () => {
    await expect(query(servers.postgres.url, `select 'a private note'::int`)).rejects.toThrow(
      'a private note',
    );
    expect(fileOf('logs/postgres.log')).toContain('ready to accept connections');
    expect(fileOf('logs/postgres.log')).not.toContain('private');
  });

  it('recovers from SIGKILL, also when another process has taken its id', async () => {
    await query(servers.postgres.url, 'create table kept as select 7 as n');
    await servers.postgres.kill();
    const pidFile = 'postgres/data/postmaster.pid';
    writeFileSync(
      join(servers.dataDir, pidFile),
      fileOf(pidFile).replace(/^\d+/, String(servers.nats.pid())),
    );

    await servers.postgres.start();

    expect(await query(servers.postgres.url, 'select n from kept')).toEqual([{ n: 7 }]);
  });
});
