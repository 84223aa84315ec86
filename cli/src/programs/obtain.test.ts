import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { temporaryFolder } from '../processes/temporary-folder.js';
import { obtain } from './obtain.js';

let folder;
beforeEach(() => {
  folder = temporaryFolder();
  vi.stubEnv('PATH', ['first', 'second'].map((name) => join(folder.path, name)).join(':'));
  vi.spyOn(console, 'error').mockImplementation(() => undefined);
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  folder.remove();
});

function script(name, body) {
  const path = join(folder.path, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
}

const wanted = () => ({
  name: 'example-server',
  title: 'Example 15 or later',
  accepts: ([major]) => major >= 15,
  packages: { apt: 'example', brew: 'example@17' },
  cache: join(folder.path, 'cache'),
});

it('passes over a version that is too old', async () => {
  script('first/example-server', 'echo "example (Example) 14.9"');
  script('second/example-server', 'echo "example (Example) 16.2"');
  expect(await obtain(wanted())).toMatchObject({ version: [16, 2] });
});

it('passes over a copy that does not run, and finds one that it installed earlier', async () => {
  script('first/example-server', 'echo "libexample.so.99 not found"; exit 127');
  script('cache/from-apt-example/usr/sbin/example-server', 'echo "example: v15.1.0"');
  expect(await obtain(wanted())).toMatchObject({ version: [15, 1] });
});

it('gives the cause and the command to run when the package manager fails', async () => {
  script('first/apt-get', 'echo "E: Unable to locate package example" >&2; exit 100');
  await expect(obtain(wanted())).rejects.toThrow(
    /^Example 15 or later was not found.*Unable to locate package example.*Run: sudo apt-get install example$/,
  );
});
