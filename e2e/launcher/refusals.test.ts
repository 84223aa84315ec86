import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { freePort, prepareVouch, runVouch, stack, testEnv } from '../../testing/e2e/index.js';

async function refusalOf(args, env) {
  const { code, stdout, stderr } = await runVouch(args, env);
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toMatch(/^vouch: .+\n$/);
  return stderr;
}

async function refusalOfUp(env) {
  const vouch = await prepareVouch(env);
  onTestFinished(() => vouch.dispose());
  return refusalOf(['up'], vouch.env);
}

it.each(['VOUCH_HTTP_PORT', 'VOUCH_GRPC_PORT', 'VOUCH_NATS_PORT'])('names a taken %s', async (setting) => {
  const port = await freePort();
  const squatter = createServer().listen(port, '127.0.0.1');
  onTestFinished(() => void squatter.close());
  await once(squatter, 'listening');

  expect(await refusalOfUp({ [setting]: String(port) })).toContain(
    `Port ${port} is already in use. Set ${setting}`,
  );
});

it.each([
  ['VOUCH_HTTP_PORT', 'eighty'],
  ['DATABASE_URL', 'mysql://127.0.0.1/vouch'],
  ['VOUCH_RATE_LIMIT', 'fast'],
])('names %s when it is %s', async (setting, value) => {
  expect(await refusalOfUp({ [setting]: value })).toContain(setting);
});

it('names a database that refuses it, and does not print its password', async () => {
  const url = new URL(stack.databaseUrl);
  url.password = 'not-the-password';
  const refusal = await refusalOfUp({ DATABASE_URL: url.href });
  expect(refusal).toMatch(/DATABASE_URL.*password authentication failed/);
  expect(refusal).not.toContain(url.password);
});

it('refuses to serve without its servers and its secret', async () => {
  expect(await refusalOf(['serve', 'audit'], testEnv())).toMatch(/DATABASE_URL.*NATS_URL.*VOUCH_SECRET/);
});

it('lists the services when asked for an unknown one', async () => {
  expect(await refusalOf(['serve', 'serch'], testEnv())).toMatch(/"serch".*search, gateway/);
});
