import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { type Addresses, startVouch, temporaryFolder } from '../index.js';

declare module 'vitest' {
  interface ProvidedContext {
    stack: Addresses & { logFile: string };
  }
}

export default async function startSharedStack(project: TestProject) {
  const vouch = await startVouch({ VOUCH_WEBHOOK_ALLOWED_HOSTS: 'localhost' });
  const logs = temporaryFolder();
  const logFile = join(logs.path, 'vouch.log');
  writeFileSync(logFile, vouch.log());
  vouch.process.onOutput = (text) => appendFileSync(logFile, text);

  const { url, grpcAddress, databaseUrl, natsUrl, dataDir } = vouch;
  project.provide('stack', { url, grpcAddress, databaseUrl, natsUrl, dataDir, logFile });

  return async () => {
    await vouch.dispose();
    logs.remove();
  };
}
