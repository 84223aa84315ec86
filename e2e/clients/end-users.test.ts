import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { packageRoot } from '../../cli/src/package.js';
import { newWorkspace } from '../../testing/e2e/index.js';
import { envFor, run } from './command.js';

const hasCurl = spawnSync('curl', ['--version']).status === 0;
if (!hasCurl) console.warn('Skipping the page on end users. To run it, install curl.');

it.skipIf(!hasCurl)(
  'A11 the commands of the page on end users remember, list, export and erase',
  async () => {
    const page = readFileSync(join(packageRoot, 'docs/end-users.md'), 'utf8');
    const commands = [...page.matchAll(/^```sh\n(.*?)^```$/gms)].map(([, text]) => text).join('');
    const owner = await newWorkspace();
    const env = envFor(owner.token, { NODE: process.execPath, CLI: join(packageRoot, 'cli/bin/vouch.js') });
    const script = `vouch() { "$NODE" "$CLI" "$@"; }\n${commands}`;
    const { code, stdout, stderr } = await run('bash', ['-e', '-c', script], env);
    expect(code, stderr).toBe(0);

    const answers = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const peanuts = expect.stringContaining('peanuts');
    expect(answers).toMatchObject([
      { session_id: 'chat-1' },
      { text: peanuts },
      { items: [{ subject: 'customer-1042', memories: 1 }] },
      { items: [{ content: peanuts }] },
      { format: 1, content: peanuts },
      { memories: 1, sources: 1 },
    ]);
    expect(await owner.all('/keys')).toMatchObject([{ trusted_for: 'subjects', may_erase_subjects: true }]);
  },
);
