import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Vouch } from 'vouch';
import { describe, expect, it } from 'vitest';
import { packageRoot } from '../../cli/src/package.js';
import { newWorkspace } from '../../testing/e2e/index.js';
import { envFor, run, scratch } from './command.js';

const CONSUMER = `
import { Vouch, VouchError } from 'vouch';

const vouch = new Vouch();
const refusal = await vouch.getBrief({ slug: 'nobody' }).catch((error) => error);
console.log((await vouch.getMe()).workspace, refusal instanceof VouchError && refusal.code);`;

describe('the SDK', () => {
  it('pages through a list and a search, and writes once for each idempotency key', async () => {
    const owner = await newWorkspace();
    const vouch = new Vouch({ url: owner.url, token: owner.token });
    const contents = [
      'Harbour tours start at nine.',
      'Parking by the harbour is free.',
      'Ines runs the harbour shop.',
    ];
    await vouch.rememberBatch({ items: contents.map((content) => ({ content, quick: true })) });

    expect((await vouch.listMemories({ limit: 2 })).items).toHaveLength(2);
    const [listed, found] = [[], []];
    for await (const { content } of vouch.listMemories({ limit: 2 })) listed.push(content);
    for await (const { memory } of vouch.search({ query: 'harbour', limit: 1 })) found.push(memory.content);
    expect([listed.sort(), found.sort()]).toEqual([contents.toSorted(), contents.toSorted()]);

    const issue = (options?) => vouch.issueKey({ name: 'Sync' }, options);
    await Promise.all([issue({ idempotencyKey: 'one' }), issue({ idempotencyKey: 'one' }), issue()]);
    expect((await vouch.listKeys()).items).toHaveLength(2);
  });

  it('T2 supersedes a memory and reads its timeline', async () => {
    const owner = await newWorkspace();
    const vouch = new Vouch({ url: owner.url, token: owner.token });
    const { id } = (await vouch.remember({ content: 'Ines lives in Leeds.' })).memory;
    const { memory } = await vouch.remember({ content: 'Ines lives in Bristol.', supersedes: [id] });
    expect((await vouch.getTimeline({ id })).items).toMatchObject([{ id, superseded_by: memory.id }, memory]);
  });

  it('runs in a project that has no other package installed', async () => {
    const owner = await newWorkspace();
    for (const path of ['package.json', 'dist/libs/client'])
      cpSync(join(packageRoot, path), join(scratch.path, 'node_modules/vouch', path), { recursive: true });
    writeFileSync(join(scratch.path, 'main.mjs'), CONSUMER);
    const outcome = await run(process.execPath, ['main.mjs'], envFor(owner.token));
    expect(outcome).toMatchObject({ code: 0, stdout: `${owner.slug} not_found\n` });
  });
});
