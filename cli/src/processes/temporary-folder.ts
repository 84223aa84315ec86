import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

// The pause lets tethered servers, which learn of the end at the same moment, finish writing.
const SWEEP = 'read _; sleep 5; rm -rf "$1"';

/** A folder that is removed after this process has ended, even by SIGKILL, if not before. */
export function temporaryFolder(): { path: string; remove: () => void } {
  const path = mkdtempSync(join(tmpdir(), 'vouch-'));
  const sweeper = spawn('/bin/sh', ['-c', SWEEP, 'sh', path], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  sweeper.unref();
  return {
    path,
    remove() {
      rmSync(path, { recursive: true, force: true, maxRetries: 5 });
      sweeper.kill('SIGKILL');
    },
  };
}
