import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { OWNER, signIn, startServers, startVouch } from '../../testing/e2e/index.js';

it('uses DATABASE_URL and NATS_URL in place of the embedded servers, and leaves them running', async () => {
  const servers = await startServers();
  onTestFinished(() => servers.dispose());
  const vouch = await startVouch(servers.env);
  onTestFinished(() => vouch.dispose());

  expect((await signIn(vouch.url, 'default', OWNER.email)).person.role).toBe('owner');
  expect(vouch.log()).not.toContain(OWNER.password);
  expect(['postgres', 'nats'].filter((name) => existsSync(join(vouch.dataDir, name)))).toEqual([]);

  expect(await vouch.stop()).toBe(0);
  expect(await vouch.sql('select slug from governance.workspaces')).toEqual([{ slug: 'default' }]);
});
