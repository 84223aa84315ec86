// The whole suite is one cached target, since its files share a process and a stack. Chosen files always run.
import { spawn } from 'node:child_process';
import { root } from './install.js';
import { build, spawnNx } from './nx.js';

const WHOLE_SUITE = [
  'run',
  'vouch:test-all',
  '--exclude-task-dependencies',
  '--output-style=stream-without-prefixes',
];
const chosen = process.argv.slice(2);

await build();
const tests =
  chosen.length > 0
    ? spawn(process.execPath, ['node_modules/vitest/vitest.mjs', 'run', ...chosen], {
        cwd: root,
        stdio: 'inherit',
      })
    : spawnNx(WHOLE_SUITE, 'inherit');
tests.on('exit', (status) => process.exit(status ?? 1));
