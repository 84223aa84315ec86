import { readFileSync } from 'node:fs';
import { beforeEach, inject } from 'vitest';
import { Stack } from '../index.js';

export * from '../index.js';

const shared = inject('stack');

class SharedStack extends Stack {
  readonly url = shared.url;
  readonly grpcAddress = shared.grpcAddress;
  readonly databaseUrl = shared.databaseUrl;
  readonly natsUrl = shared.natsUrl;
  readonly dataDir = shared.dataDir;

  log(): string {
    return readFileSync(shared.logFile, 'utf8');
  }
}

/** The one `vouch up` that all test files share. */
export const stack = new SharedStack();

/** A fresh workspace on the shared stack, as its owner. */
export const newWorkspace = (slug?: string) => stack.newWorkspace(slug);

beforeEach(({ onTestFailed }) => {
  const from = stack.log().length;
  onTestFailed(() => {
    const logged = stack.log().slice(from).slice(-4000);
    if (logged) console.error(`The shared stack logged meanwhile:\n${logged}`);
  });
});
