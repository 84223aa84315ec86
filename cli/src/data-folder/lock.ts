import { randomInt } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { DataFolder } from './data-folder.js';
import { forgetProcess, recordedProcess, recordProcess } from './process-record.js';

const ownClaim = `lock-${process.pid}`;

/** The other process that is using the folder. Claims of ended ones are cleared on the way. */
export function lockHolder(data: DataFolder): number | undefined {
  for (const file of readdirSync(data.path('run'))) {
    const claim = /^(lock-\d+)\.pid$/.exec(file)?.[1];
    if (!claim || claim === ownClaim) continue;
    const pid = recordedProcess(data, claim);
    if (pid) return pid;
    forgetProcess(data, claim);
  }
  return undefined;
}

/** Each contender claims first and looks second, so two can never both win. Returns the release. */
export async function lock(data: DataFolder): Promise<() => void> {
  const release = () => forgetProcess(data, ownClaim);
  for (let attempt = 1; ; attempt++) {
    recordProcess(data, ownClaim, process.pid);
    const holder = lockHolder(data);
    if (!holder) return release;
    release();
    if (attempt === 4) {
      throw new Error(
        `Vouch is already running on ${data.root} (process ${holder}). Stop it, or set VOUCH_DATA_DIR to another folder.`,
      );
    }
    await sleep(randomInt(20, 150));
  }
}
