import type { SpawnOptions } from 'node:child_process';
import { basename } from 'node:path';
import { TetheredProcess } from './tethered.js';

/** The line of a program's output that best says why it failed. */
export function causeIn(output: string): string {
  const lines = output.split('\n').filter((line) => line.trim() !== '');
  return (
    lines.find((line) => /FATAL|\[FTL\]|^E: |error:|^npm error/.test(line)) ??
    lines.at(-1) ??
    'no output'
  ).trim();
}

/** Runs a program to its end and gives its output. */
export async function run(command: string, args: string[], options: SpawnOptions = {}): Promise<string> {
  const { child, exited } = new TetheredProcess(command, args, {
    stdio: ['ignore', 'pipe', 'pipe'],
    ...options,
  });
  let output = '';
  child.once('error', ({ message }) => (output += message));
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk) => (output += chunk));
  if ((await exited) !== 0)
    throw new Error(`${basename(command)} failed: ${causeIn(output)}`, { cause: output });
  return output;
}
