import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { Client, prepareVouch, runVouch, signIn } from '../../testing/e2e/index.js';

const RELEASES = fileURLToPath(new URL('../../compat/releases', import.meta.url));

it.each(readdirSync(RELEASES))('opens, whole, what release %s stored', async (release) => {
  const then = JSON.parse(readFileSync(join(RELEASES, release, 'answers.json'), 'utf8'));
  const vouch = await prepareVouch(then.env);
  onTestFinished(() => vouch.dispose());
  expect(await runVouch(['restore', join(RELEASES, release)], vouch.env)).toMatchObject({ code: 0 });
  await vouch.start();
  const owner = new Client(vouch.url, (await signIn(vouch.url, then.workspace, then.email)).token);
  const key = new Client(vouch.url, then.key);
  await owner.idle();

  for (const [path, items] of Object.entries(then.lists))
    expect(await owner.all(path), path).toMatchObject(items);
  expect(await owner.ok.get(`/audit/verify?head=${encodeURIComponent(then.head)}`)).toMatchObject({
    valid: true,
  });
  for (const query of ['marketing spend', '$80,000']) {
    const { items } = await key.ok.post('/search', { query, scopes: ['acme'], rerank: false });
    expect(items.map(({ memory }) => memory.content)).toContain('The ad budget is $80,000');
  }
  // Its keyed hashes still match: the same note and the same session are recognised.
  expect(
    (await owner.ok.post('/memories', { content: 'the ad budget is $80,000', scope: 'acme' })).status,
  ).toBe('duplicate');
  expect((await key.ok.post('/sessions', then.session)).new_chunks).toBe(0);
  expect(await (await vouch.newWorkspace()).ok.post('/import', then.exported)).toMatchObject({
    imported: then.exported.match(/^\{"format"/gm).length,
    failed: 0,
  });
});
