import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { afterAll, expect, onTestFinished } from 'vitest';
import { vouchBin } from '../../cli/src/package.js';
import { eventually, stack, temporaryFolder, testEnv } from '../../testing/e2e/index.js';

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

export const hasScript = spawnSync('script', ['--version'], { encoding: 'utf8' }).stdout?.includes(
  'util-linux',
);
if (!hasScript) console.warn("Skipping the interactive inbox: it needs util-linux's script for a terminal.");

/** Runs `vouch inbox` to its end, typing at each prompt, and gives all that it printed. */
export async function inboxInTerminal(token: string, steps: [prompt: string, typed: string][]) {
  const terminal = spawn('script', ['-qec', '"$NODE" "$VOUCH" inbox', '/dev/null'], {
    env: envFor(token, { NODE: process.execPath, VOUCH: vouchBin, SHELL: '/bin/sh', TERM: 'xterm' }),
  });
  onTestFinished(() => void terminal.kill());
  const ended = once(terminal, 'close');
  let screen = '';
  let read = 0;
  terminal.stdout.on('data', (text) => (screen += text));
  for (const [prompt, typed] of steps) {
    await eventually(() => expect(screen.slice(read)).toContain(prompt) && true);
    read = screen.length;
    terminal.stdin.write(typed);
  }
  expect(await ended).toEqual([0, null]);
  return screen;
}
