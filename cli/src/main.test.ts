import { expect, it } from 'vitest';
import { runVouch, testEnv } from '../../testing/index.js';

it('answers --help without loading a service, Nest or the database driver', async () => {
  // Node then names every module that it loads.
  const { code, stdout, stderr } = await runVouch(['--help'], testEnv({ NODE_DEBUG: 'esm' }));
  expect([code, stdout.includes('Usage: vouch')]).toEqual([0, true]);
  expect(stderr).toContain('dist/cli/src/main.js');
  expect(stderr).not.toMatch(/dist\/services\/|node_modules\/(@nestjs|typeorm|pg)\//);
});
