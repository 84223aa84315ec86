import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { packageRoot } from '../../cli/src/package.js';
import { newWorkspace } from '../../testing/e2e/index.js';
import { envFor, run, scratch } from '../clients/command.js';

const PYTHON = process.env.VOUCH_TEST_PYTHON ?? 'python3';
const PROBE = "import importlib.util as u, sys; sys.exit(not u.find_spec('agent_framework_mem0'))";
const hasPackages = spawnSync(PYTHON, ['-c', PROBE]).status === 0;
if (!hasPackages)
  console.warn(
    "Skipping mem0's Python client. To run it: pip install -r testing/fixtures/mem0/requirements.txt",
  );

it.skipIf(!hasPackages)(
  "A11 mem0's Python client, and an agent framework on it, work unchanged",
  async () => {
    const owner = await newWorkspace();
    const key = await owner.issueKey({
      scopes: ['general'],
      trusted_for: 'subjects',
      may_erase_subjects: true,
    });
    const env = envFor(key.secret, { MEM0_DIR: scratch.path });
    const { code, stdout, stderr } = await run(
      PYTHON,
      [join(packageRoot, 'testing/fixtures/mem0/drive.py')],
      env,
    );
    expect(code, stderr).toBe(0);

    const tea = { memory: 'Alice drinks green tea.', user_id: 'alice', metadata: { plan: 'pro' } };
    expect(JSON.parse(stdout)).toMatchObject({
      event: { status: 'SUCCEEDED', results: [{ data: { memory: expect.stringContaining('peanuts') } }] },
      got: tea,
      found: { results: [tea] },
      page: { count: 2, next: null, results: [tea] },
      updated: { ...tea, memory: 'Alice drinks black coffee.' },
      history: [{ event: 'ADD' }, { event: 'UPDATE', old_memory: tea.memory }, { event: 'DELETE' }],
      missing: expect.stringMatching(/^MemoryNotFoundError/),
      refused: expect.stringMatching(/^ValidationError: .*custom_instructions: is not supported/),
      erased: { message: expect.stringMatching(/^2 erased/) },
      left: { count: 0 },
      told: expect.arrayContaining([expect.stringMatching(/^## Memories.*shellfish/s)]),
    });
    expect(await owner.all('/memories')).toMatchObject([{ subject: 'bob', metadata: { agent_id: 'chef' } }]);
  },
);
