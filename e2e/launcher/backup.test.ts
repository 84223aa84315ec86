import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import {
  Client,
  newWorkspace,
  prepareVouch,
  runVouch,
  stack,
  startServers,
  temporaryFolder,
  testEnv,
  query,
} from '../../testing/e2e/index.js';

const temporary = temporaryFolder();
const pathOf = (name) => join(temporary.path, name);
const backup = pathOf('monday');
let owner, memory, restored;

async function succeeds(args, env) {
  const { code, stderr } = await runVouch(args, env);
  expect(code, stderr).toBe(0);
}

async function fails(args, env) {
  const { code, stderr } = await runVouch(args, env);
  expect(code).toBe(1);
  return stderr;
}

beforeAll(async () => {
  owner = await newWorkspace();
  ({ memory } = await owner.ok.post('/memories', { content: 'The ad budget is 40,000 euros. 予算 🙂' }));
  await owner.idle();
  await succeeds(['backup', backup], testEnv({ VOUCH_DATA_DIR: stack.dataDir }));
  restored = await prepareVouch();
});
afterAll(async () => {
  await restored?.dispose();
  temporary.remove();
});

it('keeps a backup private, and never writes over one', async () => {
  for (const file of ['.', ...readdirSync(backup)]) expect(statSync(join(backup, file)).mode & 0o077).toBe(0);
  expect(await fails(['backup', backup], testEnv({ VOUCH_DATA_DIR: stack.dataDir }))).toContain(
    'already exists',
  );
});

it('refuses what is no backup, and a secret that does not belong to it', async () => {
  expect(await fails(['restore', temporary.path], restored.env)).toContain('is not a backup');
  expect(
    await fails(['restore', backup], { ...restored.env, VOUCH_SECRET: 'another secret altogether' }),
  ).toContain('VOUCH_SECRET is not the secret');
});

it('restores nothing of a backup that was cut short', async () => {
  cpSync(backup, pathOf('cut'), { recursive: true });
  const dump = readFileSync(pathOf('cut/database.dump'));
  writeFileSync(pathOf('cut/database.dump'), dump.subarray(0, dump.length - 200));
  expect(await fails(['restore', pathOf('cut')], restored.env)).toContain('pg_restore failed');
  expect(await fails(['backup', pathOf('none')], restored.env)).toContain('nothing to back up');
});

it('restores the backup of a running instance: sign-ins, memories, search by meaning and the audit chain', async () => {
  await succeeds(['restore', backup], restored.env);
  await restored.start();

  const again = new Client(restored.url, owner.token);
  await again.idle();
  const found = await again.ok.post('/search', { query: 'marketing spend' });
  expect(found.items.map((item) => item.memory)).toMatchObject([{ id: memory.id, content: memory.content }]);
  expect(await again.ok.get('/audit/verify')).toMatchObject({ valid: true });
  await restored.stop();
});

it('backs up a stopped instance, and restores that into an empty outside database only', async () => {
  const servers = await startServers();
  onTestFinished(() => servers.dispose());
  const outside = testEnv({ DATABASE_URL: servers.postgres.url });
  await succeeds(['backup', pathOf('tuesday')], restored.env);

  await succeeds(['restore', pathOf('tuesday')], outside);
  await succeeds(['migrate'], outside);

  const kept = 'select content from governance.published_memories where id = $1';
  expect(await query(servers.postgres.url, kept, [memory.id])).toEqual([{ content: memory.content }]);
  expect(await fails(['restore', backup], outside)).toContain('never overwrites');
});
