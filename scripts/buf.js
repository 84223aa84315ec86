import { execFileSync } from 'node:child_process';
import { root } from './install.js';

export const buf = (...args) =>
  execFileSync(process.execPath, ['node_modules/@bufbuild/buf/bin/buf', ...args], {
    cwd: root,
    encoding: 'utf8',
  });
