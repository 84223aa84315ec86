// Every address here, refused or not, is that of a server which the test itself runs on loopback.
import { createSocket } from 'node:dgram';
import { Resolver } from 'node:dns/promises';
import { once } from 'node:events';
import { expect, it, onTestFinished } from 'vitest';
import { startReceiver } from '../../../../../testing/webhook-receiver.js';
import { allowedHostsSetting } from '../../shared/index.js';
import { askDns } from './find-addresses.js';
import { post } from './post.js';

/** Too long for DNS, so only the test's own resolver can know it. */
const NAME = `${'n'.repeat(64)}.test`;

async function listening(...options) {
  const receiver = await startReceiver(...options);
  onTestFinished(receiver.close);
  return receiver;
}

const send = (url, list, options = {}) =>
  post(
    new URL(url),
    { headers: {}, body: 'Grüße' },
    { allowed: allowedHostsSetting.parse(list), signal: new AbortController().signal, ...options },
  );

it('P11 calls a loopback receiver only when it is allowed', async () => {
  const { url, requests } = await listening();
  expect((await send(url, '')).error).toContain('VOUCH_WEBHOOK_ALLOWED_HOSTS');
  expect(requests).toEqual([]);
  expect(await send(url.replace('//', '//ann:p%40ss@'), 'localhost')).toEqual({
    response_status: 200,
    error: null,
  });
  expect(requests).toMatchObject([
    { body: 'Grüße', headers: { 'content-length': '7', authorization: `Basic ${btoa('ann:p@ss')}` } },
  ]);
});

it.each([301, 302, 303, 307, 308])('P11 follows no redirect of status %i', async (status) => {
  const inner = await listening();
  const outer = await listening((response) => response.writeHead(status, { location: inner.url }).end());
  expect(await send(outer.url, `localhost:${outer.port}`)).toMatchObject({
    response_status: status,
    error: expect.stringContaining('Redirects are not followed'),
  });
  expect(inner.requests).toEqual([]);
});

// Only Linux has a second loopback address without setting one up.
it.runIf(process.platform === 'linux')(
  'P11 connects to the address that it checked, and refuses after DNS changes',
  async () => {
    const first = await listening();
    const second = await listening(undefined, '127.0.0.2', first.port);
    const answers = [['127.0.0.1'], ['127.0.0.2', '127.0.0.1'], ['127.0.0.2']];
    const attempt = () =>
      send(`http://${NAME}:${first.port}/`, '127.0.0.1', { resolve: async () => answers.shift() });

    expect((await attempt()).error).toBeNull();
    expect((await attempt()).error).toBeNull();
    expect((await attempt()).error).toContain('loopback or private address');
    expect(first.requests.map(({ headers }) => headers.host)).toEqual(Array(2).fill(`${NAME}:${first.port}`));
    expect(second.requests).toEqual([]);
  },
);

it('reads addresses from DNS, also when only one family has any', async () => {
  const server = createSocket('udp4').bind(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  server.on('message', (query, { port, address }) => {
    const question = query.subarray(12, query.indexOf(0, 12) + 5);
    const asksForIpv4 = question.readUInt16BE(question.length - 4) === 1;
    const header = [query[0], query[1], 0x81, 0x80, 0, 1, 0, Number(asksForIpv4), 0, 0, 0, 0];
    const answer = asksForIpv4 ? [0xc0, 12, 0, 1, 0, 1, 0, 0, 0, 0, 0, 4, 127, 0, 0, 1] : [];
    server.send(Buffer.from([...header, ...question, ...answer]), port, address);
  });
  await once(server, 'listening');
  const resolver = new Resolver();
  resolver.setServers([`127.0.0.1:${server.address().port}`]);
  expect(await askDns('receiver.test', resolver)).toEqual(['127.0.0.1']);
});

it('says why there was no answer, and does not wait for the end of one', async () => {
  const cutOff = new AbortController();
  const receiver = await listening(() => cutOff.abort());
  const errorOf = async (options) => (await send(receiver.url, 'localhost', options)).error;
  expect(await errorOf({ signal: cutOff.signal })).toContain('did not answer');
  receiver.respond = (response) => response.destroy();
  expect(await errorOf()).toBe('The connection failed (ECONNRESET).');
  receiver.respond = (response) => response.write('This never ends');
  expect(await errorOf()).toBeNull();
  expect((await send(`http://${NAME}/`, '', { resolve: async () => [] })).error).toContain('not found');
});
