import { fork } from 'node:child_process';
import { VouchError } from '#contracts';
import { FairQueue, overloaded } from '#platform';
import { oversized } from '../../text/unreadable.js';
import type { Conversation } from '../conversation.js';
import { BUDGET, type Job, type Outcome } from './job.js';

const readers = new FairQueue({ atOnce: 2, spare: 0, refusal: () => overloaded('ingest') });

function run(job: Job): Promise<Outcome | undefined> {
  return new Promise((resolve, reject) => {
    const child = fork(new URL('main.js', import.meta.url), {
      env: {},
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    child.once('message', (outcome: Outcome) => {
      resolve(outcome);
      child.kill();
    });
    child.once('exit', (code, signal) => {
      if (signal === 'SIGKILL' || signal === 'SIGABRT') resolve(undefined);
      else reject(new Error(`The file reader stopped with ${signal ?? code}.`));
    });
    child.on('error', reject);
    child.send(job);
  });
}

/**
 * Reads a file in a process of its own. A thread would not do: nothing limits the buffers that it unpacks into,
 * and the parsers' memory would stay with the service afterwards.
 */
export async function readInChild(job: Job): Promise<Conversation[]> {
  const outcome = await readers.run(() => run(job));
  if (!outcome)
    throw oversized(
      `needs more than ${BUDGET.seconds} seconds or ${BUDGET.megabytes} MB to read. Send it in parts, or as text.`,
    );
  if ('code' in outcome) throw new VouchError(outcome.code, outcome.detail);
  return outcome.conversations;
}
