import { fork, type ChildProcess } from 'node:child_process';
import { setPriority } from 'node:os';
import type { Reply, Task } from './tasks.js';

export interface Worker {
  readonly alive: boolean;
  /** One task at a time. */
  run(task: Task): Promise<unknown[]>;
  stop(): void;
}

const STUCK_AFTER_MS = 120_000;

/**
 * A child process that runs models. Unlike a thread, it can run at a lower priority, gives all its memory
 * back when it ends, and cannot take the service down with a crash in native code.
 */
export class InferenceProcess implements Worker {
  alive = true;
  private readonly child: ChildProcess;
  private onReply: ((reply: Reply) => void) | undefined;

  constructor(niceness: number) {
    this.child = fork(new URL('./inference-main.js', import.meta.url), {
      serialization: 'advanced',
      execArgv: ['--max-semi-space-size=2'],
      // With a fixed threshold, glibc returns the buffers that loading a model leaves behind.
      env: { ...process.env, MALLOC_MMAP_THRESHOLD_: String(512 * 1024) },
      // The runtime prints a failed run's inputs, and logs must hold no text.
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    this.child.on('message', (reply: Reply) => this.onReply?.(reply));
    this.child.on('error', (error) => this.end(error.message));
    this.child.on('exit', (code, signal) => this.end(`it ended with ${signal ?? code}`));
    if (niceness > 0) this.lowerPriority(niceness);
  }

  async run(task: Task): Promise<unknown[]> {
    const watchdog = setTimeout(() => this.stop(), STUCK_AFTER_MS);
    const reply = await new Promise<Reply>((resolve) => {
      this.onReply = resolve;
      this.child.send(task);
    });
    clearTimeout(watchdog);
    if ('failure' in reply) throw new Error(reply.failure);
    return reply.outputs;
  }

  stop(): void {
    this.alive = false;
    this.child.kill('SIGKILL');
  }

  private end(cause: string): void {
    this.stop();
    this.onReply?.({ failure: `The inference process failed: ${cause}.` });
  }

  private lowerPriority(niceness: number): void {
    try {
      if (this.child.pid) setPriority(this.child.pid, niceness);
    } catch {
      // Refused when the service already runs lower than that.
    }
  }
}
