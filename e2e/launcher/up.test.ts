import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { startOf } from '../../cli/src/processes/identity.js';
import { eventually, prepareVouch, runVouch, signIn, Workspace } from '../../testing/e2e/index.js';

// One instance lives through all of these, in order.
let vouch, owner, password, note;
beforeAll(async () => {
  vouch = await prepareVouch({ VOUCH_OWNER_EMAIL: undefined, VOUCH_OWNER_PASSWORD: undefined });
});
afterAll(() => vouch?.dispose());

const serverPids = () => [vouch.serverPid('postgres'), vouch.serverPid('nats')];
const expectNoteKept = async () =>
  expect(await owner.ok.get(`/memories/${note.id}`)).toMatchObject({ content: note.content });

it('still prints a sign-in that works after a first start that failed half way', async () => {
  const failing = runVouch(['up'], vouch.env);
  await eventually(() => vouch.databaseUrl !== '');
  const squatter = createServer().listen(Number(vouch.env.VOUCH_HTTP_PORT), '127.0.0.1');
  expect(await failing).toMatchObject({ code: 1, stderr: expect.stringContaining('VOUCH_HTTP_PORT') });
  await once(squatter.close(), 'close');

  await vouch.start();

  const [, email] = /Email +(\S+)/.exec(vouch.log());
  [, password] = /Password +(\S+)/.exec(vouch.log());
  expect(vouch.log()).toContain(vouch.url);
  owner = new Workspace(vouch.url, await signIn(vouch.url, 'default', email, password), 'default');
  ({ memory: note } = await owner.ok.post('/memories', { content: 'The office closes at noon on Fridays.' }));
  expect((await fetch(`${vouch.url}/readyz`)).status).toBe(200);
});

it('tells a second start on the same folder so, and carries on', async () => {
  const { code, stderr } = await runVouch(['up'], vouch.env);
  expect(code).toBe(1);
  expect(stderr).toMatch(new RegExp(`^vouch: .*already running.*process ${vouch.process.pid}.*\n$`));
  await expectNoteKept();
});

it('starts a server again that has died', async () => {
  const before = serverPids();
  for (const pid of before) process.kill(pid, 'SIGKILL');

  await eventually(() => serverPids().every((pid) => pid && !before.includes(pid)));
  await eventually(expectNoteKept);
});

it('stops everything on Ctrl-C, keeps its data, and does not print the password again', async () => {
  const pids = serverPids();
  expect(await vouch.stop('SIGINT')).toBe(0);
  expect(pids.filter(startOf)).toEqual([]);

  const earlier = vouch.log().length;
  await vouch.start();
  await expectNoteKept();
  expect(vouch.log().slice(earlier)).not.toContain(password);
});

it('replaces the servers that kill -9 left behind', async () => {
  const orphans = serverPids();
  // Without the shells that would stop them, the servers outlive their parent.
  for (const line of execFileSync('ps', ['-A', '-o', 'ppid=,pid=,args='], { encoding: 'utf8' }).split('\n')) {
    const [parent, pid] = line.trim().split(/\s+/).map(Number);
    if (parent === vouch.process.pid && line.includes('kill -s')) process.kill(pid, 'SIGKILL');
  }
  await vouch.kill();
  expect(orphans.filter(startOf)).toEqual(orphans);

  await vouch.start();

  expect(orphans.filter(startOf)).toEqual([]);
  await expectNoteKept();
});

it('takes its servers with it after a plain kill -9', async () => {
  const pids = serverPids();
  await vouch.kill();
  await eventually(() => expect(pids.filter(startOf)).toEqual([]));
});
