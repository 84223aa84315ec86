import { closeSync, openSync, renameSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { DataFolder } from '../data-folder/data-folder.js';
import { forgetProcess, recordProcess } from '../data-folder/process-record.js';
import { causeIn } from '../processes/run.js';
import type { TetheredProcess } from '../processes/tethered.js';
import { messageOf, notice } from '../terminal.js';

/** A server that runs as a child of this process and keeps its files in the data folder. */
export abstract class EmbeddedServer {
  abstract readonly name: string;
  abstract readonly url: string;
  /** What its log says once it accepts connections. */
  protected abstract readonly readyLine: string;
  private process?: TetheredProcess;
  private stopped = false;

  constructor(
    protected readonly data: DataFolder,
    readonly port: number,
  ) {}

  protected abstract spawn(log: number): TetheredProcess;

  get pid(): number | undefined {
    return this.process?.running ? this.process.child.pid : undefined;
  }

  async start(): Promise<void> {
    this.stopped = false;
    await this.launch();
  }

  async stop(signal?: NodeJS.Signals): Promise<void> {
    this.stopped = true;
    if (!this.process) return;
    await this.process.stop(signal);
    forgetProcess(this.data, this.name);
  }

  /** Starts it again whenever it dies, until `stop`. */
  async keepAlive(): Promise<void> {
    await this.process?.exited;
    for (let pauseMs = 200; !this.stopped; pauseMs = Math.min(pauseMs * 2, 30_000)) {
      notice(`The embedded ${this.name} stopped. Starting it again.`);
      await sleep(pauseMs);
      if (this.stopped) return;
      try {
        await this.launch();
        pauseMs = 100;
        await this.process?.exited;
      } catch (error) {
        if (!this.stopped) notice(messageOf(error));
      }
    }
  }

  protected async launch(): Promise<void> {
    const logName = `logs/${this.name}.log`;
    const logPath = this.data.path(logName);
    this.data.folder('logs');
    if (this.data.has(logName)) renameSync(logPath, `${logPath}.1`);
    const log = openSync(logPath, 'a', 0o600);
    const started = (this.process = this.spawn(log));
    closeSync(log);
    if (started.child.pid) recordProcess(this.data, this.name, started.child.pid);

    // No deadline: recovery after a crash takes as long as it takes.
    while (!this.data.read(logName)?.includes(this.readyLine)) {
      if (!started.running) {
        const cause = causeIn(this.data.read(logName) ?? '');
        throw new Error(`The embedded ${this.name} did not start: ${cause} (see ${logPath})`);
      }
      await sleep(15);
    }
  }
}
