import { cpSync, symlinkSync, unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Vouch } from 'vouch';
import { describe, expect, it } from 'vitest';
import { packageRoot } from '../../cli/src/package.js';
import { newWorkspace } from '../support/index.js';
import { envFor, run, scratch } from './command.js';

const CONSUMER = `
import { Vouch, VouchError, type Input, type Memory } from 'vouch';

const vouch = new Vouch();
const query: Input<'search'> = { types: ['task'] };
for await (const { memory } of vouch.search(query)) memory satisfies Memory;
const { workspace } = await vouch.getMe();
const refusal = await vouch.getBrief({ slug: 'nobody' }).catch((error: unknown) => error);
console.log(workspace, refusal instanceof VouchError && refusal.code);

export async function mistakes() {
  // @ts-expect-error: content is required
  await vouch.remember({ scope: 'general' });
  // @ts-expect-error: so is the input, then
  await vouch.getMemory();
  // @ts-expect-error: not a field of a memory
  for await (const memory of vouch.listMemories()) memory.score;
  // @ts-expect-error: not a decision
  await vouch.reviewCandidates({ items: [{ id: '', decision: 'maybe' }] });
}`;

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

  it('type-checks for a consumer of the package, and runs with no other package installed', async () => {
    const owner = await newWorkspace();
    const project = join(scratch.path, 'typed');
    const installed = join(project, 'node_modules/vouch');
    const node = (...args: string[]) => run(process.execPath, args, envFor(owner.token));
    const tsc = (...args: string[]) => node(join(packageRoot, 'node_modules/typescript/bin/tsc'), ...args);
    const clean = { code: 0, stdout: '' };

    for (const path of ['package.json', 'dist/libs/client'])
      cpSync(join(packageRoot, path), join(installed, path), { recursive: true });
    const declarations = join(packageRoot, 'libs/client/tsconfig.declarations.json');
    expect(await tsc('-p', declarations, '--outDir', join(installed, 'dist/types'))).toMatchObject(clean);
    symlinkSync(join(packageRoot, 'node_modules/zod'), join(project, 'node_modules/zod'));
    writeFileSync(join(project, 'main.mts'), CONSUMER);
    const options = ['--strict', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2022'];
    expect(await tsc(...options, join(project, 'main.mts'))).toMatchObject(clean);

    unlinkSync(join(project, 'node_modules/zod'));
    expect(await node(join(project, 'main.mjs'))).toMatchObject({
      code: 0,
      stdout: `${owner.slug} not_found\n`,
    });
  });
});
