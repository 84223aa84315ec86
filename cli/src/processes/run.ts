import { spawn, type SpawnOptions } from 'node:child_process';
import { basename } from 'node:path';

/** The line of a program's output that best says why it failed. */
export function causeIn(output: string): string {
  const lines = output.split('\n').filter((line) => line.trim() !== '');
  return (lines.find((line) => /FATAL|\[FTL\]|^E: |error:/.test(line)) ?? lines.at(-1) ?? 'no output').trim();
}

/** Runs a program to its end and gives its output. */
export function run(command: string, args: string[], options: SpawnOptions = {}): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = spawn(command, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk) => (output += chunk));
    child.once('error', reject).once('close', (code) => {
      if (code === 0) resolve(output);
      else reject(new Error(`${basename(command)} failed: ${causeIn(output)}`));
    });
  });
}
