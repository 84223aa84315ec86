import { expect, it } from 'vitest';
import { freePort, runVouch, testEnv } from '../../testing/e2e/index.js';

it('shows proposal, approval and recall, away from any configured database', async () => {
  const DATABASE_URL = `postgres://127.0.0.1:${await freePort()}/real`;
  const { code, stdout, stderr } = await runVouch(['demo'], testEnv({ DATABASE_URL }));

  expect(code, stderr).toBe(0);
  const [, , proposed, before, approved, after, context, audit] = stdout.split(/^\d\. /m);
  expect(proposed).toMatch(/\[decision\].*40,000/);
  expect(before).toContain('Found nothing.');
  expect(approved).toMatch(/Approved: .*40,000/);
  expect(after).toMatch(/Found: .*40,000/);
  expect(context).toContain('40,000');
  expect(audit).toContain('the hash chain is valid');
});
