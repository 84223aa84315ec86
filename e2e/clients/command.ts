import { execFile } from 'node:child_process';
import { afterAll } from 'vitest';
import { vouchBin } from '../../cli/src/package.js';
import { stack, temporaryFolder, testEnv } from '../../testing/e2e/index.js';

export const scratch = temporaryFolder();
afterAll(() => scratch.remove());

/** Points at the shared stack, and at no credentials of whoever runs the tests. */
export const envFor = (token?: string, more = {}) =>
  testEnv({ VOUCH_URL: stack.url, VOUCH_TOKEN: token, XDG_CONFIG_HOME: scratch.path }, more);

export function run(program: string, args: string[], env, input = '') {
  return new Promise((resolve) => {
    const child = execFile(program, args, { env, cwd: scratch.path }, (_error, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
    child.stdin.on('error', () => undefined).end(input);
  });
}

export const vouch = (args: string[], env, input?: string) =>
  run(process.execPath, [vouchBin, ...args], env, input);
