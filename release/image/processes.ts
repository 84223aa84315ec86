import type { SpawnOptions } from 'node:child_process';
import { TetheredProcess } from '../../cli/src/processes/tethered.js';

/** Programs that run side by side, with one log. They inherit nothing but the PATH. */
export class Processes {
  log = '';
  private readonly started: TetheredProcess[] = [];

  start(name: string, [program = '', ...args]: string[], options: SpawnOptions): TetheredProcess {
    const env = { PATH: process.env.PATH, ...options.env };
    const started = new TetheredProcess(program, args, {
      ...options,
      env,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    started.child.once('error', ({ message }) => (this.log += `${name}: ${message}\n`));
    for (const stream of [started.child.stdout, started.child.stderr])
      stream?.setEncoding('utf8').on('data', (text: string) => (this.log += `${name}: ${text}`));
    this.started.push(started);
    return started;
  }

  async stop(): Promise<void> {
    for (const started of this.started.reverse()) await started.stop();
  }
}
