import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { packageRoot } from '../../cli/src/package.js';
import { newWorkspace, PASSWORD } from '../../testing/e2e/index.js';
import { envFor, run } from './command.js';

const hasTools = ['curl', 'jq'].every((tool) => spawnSync(tool, ['--version']).status === 0);
if (!hasTools) console.warn('Skipping the tutorial. To run it, install curl and jq.');

const page = readFileSync(join(packageRoot, 'docs/tutorial.md'), 'utf8');
// The shared stack and a fresh workspace stand in for the first step, which starts a Vouch.
const steps = page.slice(page.indexOf('## 2. '));

const blocksIn = (language: string) =>
  [...steps.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, 'gms'))]
    .map(([, text]) => text)
    .join('');

const undated = (text: string) => text.replace(/\d{4}-\d\d-\d\d/g, 'today');

it.skipIf(!hasTools)('the commands of the tutorial print what the page says', async () => {
  const owner = await newWorkspace();
  await owner.ok.patch(`/people/${owner.id}`, { name: 'owner' });
  const env = envFor(undefined, { CLONE: packageRoot, WORKSPACE: owner.slug, EMAIL: owner.email, PASSWORD });

  const script = `cd "$CLONE"\n${blocksIn('sh')}`;
  const { code, stdout, stderr } = await run('bash', ['-eo', 'pipefail', '-c', script], env);
  expect(code, stderr).toBe(0);
  expect(stdout).toContain('<vouch-memory>');
  expect(undated(stdout)).toBe(undated(blocksIn('text')));
});
