import { setTimeout as sleep } from 'node:timers/promises';
import { vouchBin } from '../cli/src/package.js';
import { TetheredProcess } from '../cli/src/processes/tethered.js';
import type { Env } from './stack.js';

// Long enough for a first start, which fetches the servers and the models.
const READY_DEADLINE_MS = 600_000;

export interface Outcome {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Runs a `vouch` command to its end. */
export async function runVouch(args: string[], env: Env): Promise<Outcome> {
  const { child, exited } = new TetheredProcess(process.execPath, [vouchBin, ...args], {
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const output = { stdout: '', stderr: '' };
  child.stdout?.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr?.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  return { code: await exited, ...output };
}

/** A `vouch` command that runs until it is stopped, and can be started again on the same ports. */
export class VouchProcess {
  /** All that it has printed, over all of its starts. */
  output = '';
  onOutput?: (text: string) => void;
  /** The checkout's command, unless an installed one is put here. */
  bin = vouchBin;
  private current?: TetheredProcess;

  constructor(
    private readonly args: string[],
    public env: Env,
    private readonly isReady: (outputOfThisStart: string) => boolean | Promise<boolean>,
  ) {}

  get url(): string {
    return `http://127.0.0.1:${this.env.VOUCH_HTTP_PORT}`;
  }

  get pid(): number | undefined {
    return this.current?.running ? this.current.child.pid : undefined;
  }

  /** Resolves once it is ready. `env` changes settings from this start on. */
  async start(env: Env = {}): Promise<void> {
    if (this.current?.running) throw new Error(`vouch ${this.args.join(' ')} is already running.`);
    this.env = { ...this.env, ...env };
    const from = this.output.length;
    const started = (this.current = new TetheredProcess(process.execPath, [this.bin, ...this.args], {
      env: this.env,
      stdio: ['ignore', 'pipe', 'pipe'],
    }));
    for (const stream of [started.child.stdout, started.child.stderr]) {
      stream?.setEncoding('utf8').on('data', (text: string) => {
        this.output += text;
        this.onOutput?.(text);
      });
    }

    const deadline = Date.now() + READY_DEADLINE_MS;
    while (!(await this.isReady(this.output.slice(from)))) {
      if (!started.running || Date.now() > deadline) {
        await started.stop('SIGKILL');
        throw new Error(`vouch ${this.args.join(' ')} did not start:\n${this.output.slice(from)}`);
      }
      await sleep(50);
    }
  }

  /** Gives the exit code. */
  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    return (await this.current?.stop(signal)) ?? null;
  }

  async kill(): Promise<void> {
    await this.stop('SIGKILL');
  }
}
