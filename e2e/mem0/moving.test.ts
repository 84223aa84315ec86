import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { packageRoot, vouchBin } from '../../cli/src/package.js';
import { mem0Client } from '../../testing/doors/mem0-client.js';
import { newWorkspace, stack } from '../../testing/e2e/index.js';
import { envFor, run, scratch, vouch } from '../clients/command.js';

const page = readFileSync(join(packageRoot, 'docs/mem0.md'), 'utf8');
const blocksIn = (language: string) =>
  [...page.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, 'gms'))].map(([, text]) => text).join('');

it('the commands of the page on mem0 print what it says', async () => {
  // Another workspace stands in for mem0.
  const [old, owner] = [await newWorkspace(), await newWorkspace()];
  const { secret } = await old.issueKey({ trusted: true });
  const before = { userId: 'alice', agentId: 'chef', runId: 'chat-1', metadata: { order_id: 7 } };
  const options = { ...before, infer: false, timestamp: 1_700_000_000 };
  await mem0Client(stack.url, secret).add(
    [{ role: 'user', content: 'Alice is allergic to peanuts.' }],
    options,
  );
  await owner.addScope('support', 'team');

  symlinkSync(join(packageRoot, 'node_modules'), join(scratch.path, 'node_modules'));
  const env = envFor(owner.token, {
    MEM0_HOST: stack.url,
    MEM0_API_KEY: secret,
    MEM0_TELEMETRY: 'false',
    BIN: vouchBin,
  });
  const script = `vouch() { node "$BIN" "$@"; }\n${blocksIn('sh')}`;
  const { code, stdout, stderr } = await run('bash', ['-eo', 'pipefail', '-c', script], env);
  expect(code, stderr).toBe(0);
  expect(stdout).toBe(blocksIn('text'));
  expect((await owner.all('/memories')).at(-1)).toMatchObject({
    scope: 'support',
    subject: 'alice',
    metadata: { order_id: 7, agent_id: 'chef' },
    provenance: { session_id: 'chat-1' },
    occurred_at: '2023-11-14T22:13:20.000Z',
  });
});

it("G1 M6 imports mem0's memories with their users, metadata and dates, once", async () => {
  const owner = await newWorkspace();
  const results = [
    {
      id: 'f4cbdb08-7062-4f3e-8eb2-9f5c80dfe64c',
      memory: 'Likes to play cricket on weekends',
      user_id: 'alex',
      agent_id: null,
      metadata: { contact: 'alex@example.com' },
      categories: ['sports'],
      created_at: '2024-07-20T01:30:36.275141-07:00',
      updated_at: '2024-08-01T10:00:00.000000-07:00',
      expiration_date: '2999-01-31',
      structured_attributes: { day: 20 },
    },
    { id: 'm-2', memory: 'Has a cat', user_id: 'sam', created_at: 'last week' },
  ];
  const file = JSON.stringify({ count: 2, next: null, results }, null, 2);
  const load = () => vouch(['import', '-'], envFor(owner.token), file);
  expect((await load()).stdout).toMatch(/^Memory 2: created_at: .*\n1 imported, 0 already there, 1 failed/);
  expect((await load()).stdout).toContain('0 imported, 1 already there');
  expect(await owner.all('/memories')).toMatchObject([
    {
      content: results[0].memory,
      subject: 'alex',
      metadata: results[0].metadata,
      tags: ['sports'],
      flags: ['pii'],
      created_at: '2024-07-20T08:30:36.275Z',
      occurred_at: '2024-07-20T08:30:36.275Z',
      updated_at: '2024-08-01T17:00:00.000Z',
      expires_at: '2999-01-31T23:59:59.999Z',
    },
  ]);
});
