import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process';

const STOP_DEADLINE_MS = 30_000;

/**
 * A child that cannot outlive this process: a shell waits on a pipe that closes when this process ends, even by
 * SIGKILL, and then signals the child. It has a process group of its own, so that Ctrl-C in a terminal does not
 * stop it ahead of those who still need it.
 */
export class TetheredProcess {
  readonly child: ChildProcess;
  /** Resolves to the exit code, or null after a signal or when the program could not be run. */
  readonly exited: Promise<number | null>;
  running = true;

  constructor(
    command: string,
    args: string[],
    options: SpawnOptions,
    private readonly stopSignal: NodeJS.Signals = 'SIGTERM',
  ) {
    this.child = spawn(command, args, { ...options, detached: true });
    const tether = spawn('/bin/sh', ['-c', `read _; kill -s ${stopSignal.slice(3)} ${this.child.pid}`], {
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    this.exited = new Promise((resolve) => {
      const end = (code: number | null) => {
        this.running = false;
        tether.kill('SIGKILL');
        resolve(code);
      };
      this.child.once('close', end).once('error', () => end(null));
    });
  }

  /** Signals the process and waits for its end. One that does not end in time is killed. */
  async stop(signal = this.stopSignal): Promise<number | null> {
    this.child.kill(signal);
    const deadline = setTimeout(() => this.child.kill('SIGKILL'), STOP_DEADLINE_MS);
    return this.exited.finally(() => clearTimeout(deadline));
  }
}
