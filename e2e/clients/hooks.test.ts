import { once } from 'node:events';
import { readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text as textOf } from 'node:stream/consumers';
import { expect, it, onTestFinished } from 'vitest';
import { eventually, newWorkspace, stack } from '../../testing/e2e/index.js';
import { entry, text, transcriptOf, UNSAID } from '../../testing/fixtures/claude-code.js';
import { newClone } from './repository.js';

const DECIDED = 'We decided to use Postgres for the billing service.';
const LATER = 'We decided to ship the invoice export on 12 May.';

/** A proxy before Vouch, which sees all that leaves the machine, and can hang or have a limit of its own. */
async function newProxy() {
  const proxy = { url: '', bodies: [], hangs: false, limit: Infinity };
  const server = createServer(async (request, response) => {
    const body = await textOf(request);
    proxy.bodies.push(body);
    if (proxy.hangs) return;
    if (body.length > proxy.limit) return void response.writeHead(413).end();
    const headers = Object.entries(request.headers).filter(([name]) =>
      /^(auth|idem|content-type)/.test(name),
    );
    const answer = await fetch(stack.url + request.url, {
      method: request.method,
      headers,
      body: body || undefined,
    });
    response.writeHead(answer.status).end(await answer.text());
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address();
  return Object.assign(proxy, {
    url: `http://127.0.0.1:${port}`,
    stop: () => server.close().closeAllConnections(),
    start: () => once(server.listen(port, '127.0.0.1'), 'listening'),
  });
}

async function connected() {
  const [owner, proxy] = [await newWorkspace(), await newProxy()];
  const clone = newClone(owner, proxy.url);
  expect(await clone.sh('vouch connect claude-code')).toMatchObject({ code: 0 });
  const waiting = () =>
    readdirSync(join(clone.home, '.local/state/vouch/waiting')).filter((name) => name.endsWith('.json'));
  const delivered = async () => {
    await eventually(() => waiting().length === 0);
    await owner.idle();
    return (await owner.all('/memory-candidates')).map(({ content }) => content).join('\n');
  };
  return { owner, proxy, waiting, delivered, ...clone };
}

it('X4 C7 hands in only what was said, adds only the new turns on resuming, and starts with what was approved', async () => {
  const { owner, proxy, hook, delivered, root } = await connected();
  const entries = [
    entry('user', `${DECIDED}\n<system-reminder>UNSAID</system-reminder>`),
    ...UNSAID,
    entry('assistant', [text('The settings are updated.')]),
  ];
  expect(await hook('SessionEnd', 'one', entries)).toEqual({ code: 0, stdout: '', stderr: '' });
  expect(await delivered()).toContain('Postgres');
  const [proposal] = await owner.all('/memory-candidates');
  expect(proposal).toMatchObject({ scope: 'billing', session_id: 'one' });
  await owner.ok.post(`/memory-candidates/${proposal.id}/approve`, {});
  await owner.ok.post('/memories', { content: 'The office is in Ghent.', scope: 'general', quick: true });

  const { hookSpecificOutput } = JSON.parse((await hook('SessionStart', 'one')).stdout);
  expect(hookSpecificOutput).toEqual({
    hookEventName: 'SessionStart',
    additionalContext: expect.stringContaining('Postgres'),
  });
  expect(hookSpecificOutput.additionalContext).not.toContain('Ghent');

  await hook('SessionEnd', 'one', [...entries, entry('user', LATER)], {
    CLAUDE_PROJECT_DIR: join(root, '.claude/worktrees/removed'),
  });
  expect(await delivered()).toContain('invoice export');
  const sources = await owner.all('/sources?session_id=one');
  expect(sources.map((one) => [one.message_count, one.new_chunks]).sort()).toEqual([
    [2, 2],
    [3, 1],
  ]);
  expect(proxy.bodies.join()).not.toContain('UNSAID');
});

it('X6 ends well while Vouch hangs or is down, and sends the conversation later', async () => {
  const { owner, proxy, hook, waiting, delivered, home, sh } = await connected();
  proxy.hangs = true;
  const entries = [entry('user', DECIDED)];
  const [started, ended] = await Promise.all([
    hook('SessionStart', 'two'),
    hook('SessionEnd', 'one', entries),
  ]);
  expect([started.code, ended.code]).toEqual([0, 0]);
  expect(JSON.parse(started.stdout)).toEqual({
    systemMessage: expect.stringContaining('No memory was loaded'),
  });

  proxy.stop();
  expect(await hook('SessionEnd', 'one', [...entries, entry('user', LATER)])).toMatchObject({ code: 0 });
  rmSync(join(home, '.claude/projects'), { recursive: true });
  expect(await sh('vouch hook send')).toMatchObject({
    code: 5,
    stdout: expect.stringContaining('Cannot reach'),
  });
  expect(waiting()).toHaveLength(1);

  proxy.hangs = false;
  await proxy.start();
  await hook('SessionStart', 'three');
  expect(await delivered()).toContain('invoice export');
  expect(await owner.all('/memory-candidates')).toHaveLength(2);
});

it('A4 keeps a conversation that a revoked key cannot send, until connecting again', async () => {
  const { owner, hook, sh, delivered } = await connected();
  await owner.ok.delete(`/keys/${(await owner.all('/keys'))[0].id}`);
  expect(await hook('SessionEnd', 'one', [entry('user', DECIDED)])).toMatchObject({ code: 0 });
  expect((await hook('SessionStart', 'two')).stdout).toContain('vouch connect claude-code');
  await sh('vouch connect claude-code');
  await hook('SessionStart', 'two');
  expect(await delivered()).toContain('Postgres');
});

it("G2 loses nothing of a conversation over Vouch's and a proxy's limits, but a garbled turn", async () => {
  const { owner, proxy, hook, delivered } = await connected();
  proxy.limit = 100_000;
  const lines = Array.from({ length: 4000 }, (_, line) => `await checkFile('invoices/${line}.csv', rules);`);
  // Code, which the extractor passes over quickly.
  const work = [0, 1000, 2000, 3000].map((from) =>
    entry('assistant', [text(['```', ...lines.slice(from, from + 1000), '```'].join('\n'))]),
  );
  await hook('SessionEnd', 'long', [entry('user', DECIDED), ...work, entry('user', LATER)]);
  await delivered();
  const passed = proxy.bodies.filter(({ length }) => length <= proxy.limit).join();
  expect([DECIDED, ...lines, LATER].filter((said) => !passed.includes(said))).toEqual([]);
  const sources = await owner.all('/sources?session_id=long');
  expect(sources.map(({ status }) => status)).toEqual(['done', 'done', 'done', 'done']);

  const garbled = [
    entry('user', '\ufffd'.repeat(2000)),
    entry('user', 'We decided to drop the fax gateway.'),
  ];
  await hook('SessionEnd', 'pasted', garbled);
  expect(await delivered()).toContain('fax gateway');
});

it('takes its settings from the environment, but sends a saved key nowhere else', async () => {
  const { owner, hook, waiting } = await connected();
  const elsewhere = await newProxy();
  await hook('SessionEnd', 'kept', [entry('user', LATER)], { VOUCH_URL: elsewhere.url });
  expect((await hook('SessionStart', 'kept', [], { VOUCH_URL: elsewhere.url })).stdout).toContain(
    'VOUCH_URL',
  );
  expect([elsewhere.bodies, waiting().length]).toEqual([[], 1]);

  const { sh, write, top } = newClone(owner);
  write(join(top, 'log.jsonl'), transcriptOf([entry('user', DECIDED)]));
  const input = JSON.stringify({ session_id: 'ci', transcript_path: join(top, 'log.jsonl') });
  expect(await sh('vouch hook session-end', { input })).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('is not connected'),
  });
  const settings = {
    VOUCH_URL: stack.url,
    VOUCH_TOKEN: (await owner.issueKey()).secret,
    VOUCH_SCOPE: 'general',
  };
  await sh('vouch hook session-end', { input, ...settings });
  const sources = await eventually(
    async () => (await owner.all('/sources')).length > 0 && owner.all('/sources'),
  );
  expect(sources).toMatchObject([{ session_id: 'ci', scope: 'general' }]);
  const script = 'vouch hook session-start --new-flag; echo null | vouch hook session-end';
  expect(await sh(script, { input: 'not JSON', ...settings })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('hook input'),
  });
});
