import { setTimeout as sleep } from 'node:timers/promises';
import type { DataFolder } from '../data-folder/data-folder.js';
import { recordedProcess } from '../data-folder/process-record.js';

const PATIENCE_MS = 15_000;

async function stopOrphan(data: DataFolder, name: string): Promise<void> {
  const killAt = Date.now() + PATIENCE_MS;
  let signal: NodeJS.Signals | 0 = 'SIGINT';
  for (let pid; (pid = recordedProcess(data, name)); signal = 0) {
    try {
      process.kill(pid, Date.now() > killAt ? 'SIGKILL' : signal);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
    }
    await sleep(25);
  }
}

/** Ends the servers that a killed `vouch up` left on this folder. The caller holds the folder's lock. */
export async function stopOrphans(data: DataFolder): Promise<void> {
  await Promise.all(['postgres', 'nats'].map((name) => stopOrphan(data, name)));
}
