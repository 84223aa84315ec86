import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { packageRoot } from '../../cli/src/package.js';
import { freePort, newWorkspace } from '../../testing/e2e/index.js';
import { envFor, run } from '../clients/command.js';
import { receiverFor } from './steps.js';

const hasTools = ['curl', 'jq'].every((tool) => spawnSync(tool, ['--version']).status === 0);
const page = readFileSync(join(packageRoot, 'docs/webhooks.md'), 'utf8');

const blocksIn = (language: string) =>
  [...page.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\`$`, 'gms'))].map(([, text]) => text).join('');

it.skipIf(!hasTools)('P11 the commands of the page on webhooks print what it says', async () => {
  const owner = await newWorkspace();
  const slack = await receiverFor(owner);
  const env = envFor(undefined, { CLONE: packageRoot, TOKEN: owner.token, SLACK_URL: slack.url });
  const commands = blocksIn('sh').replaceAll('7800', String(await freePort()));
  const script = `trap 'kill $(jobs -p) 2>/dev/null || true' EXIT\ncd "$CLONE"\n${commands}`;

  const { code, stdout, stderr } = await run('bash', ['-eo', 'pipefail', '-c', script], env);
  expect(code, stderr).toBe(0);
  expect(stdout).toBe(blocksIn('text').replaceAll('http://127.0.0.1:7700', owner.url));
  expect(slack.requests.map(({ body }) => JSON.parse(body).text)).toEqual([
    expect.stringContaining('a test'),
  ]);
});
