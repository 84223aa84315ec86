import { DataFolder } from '../cli/src/data-folder/data-folder.js';
import { recordedProcess } from '../cli/src/data-folder/process-record.js';
import { freePort } from '../cli/src/processes/ports.js';
import { temporaryFolder } from '../cli/src/processes/temporary-folder.js';
import { eventually } from './eventually.js';
import { type Env, Stack, testEnv } from './stack.js';
import { VouchProcess } from './vouch-process.js';

/** One `vouch up`, with a data folder and ports of its own. */
export class Vouch extends Stack {
  readonly process: VouchProcess;
  private readonly temporary = temporaryFolder();

  constructor(env: Env) {
    super();
    this.process = new VouchProcess(['up'], { VOUCH_DATA_DIR: this.temporary.path, ...env }, (output) =>
      output.includes('Press Ctrl-C'),
    );
  }

  get env(): Env {
    return this.process.env;
  }

  get url(): string {
    return this.process.url;
  }

  get grpcAddress(): string {
    return `127.0.0.1:${this.env.VOUCH_GRPC_PORT}`;
  }

  get dataDir(): string {
    return this.env.VOUCH_DATA_DIR ?? this.temporary.path;
  }

  get databaseUrl(): string {
    return this.env.DATABASE_URL ?? new DataFolder(this.dataDir).read('run/postgres.url') ?? '';
  }

  get natsUrl(): string {
    return this.env.NATS_URL ?? new DataFolder(this.dataDir).read('run/nats.url') ?? '';
  }

  log(): string {
    return this.process.output;
  }

  serverPid(name: 'postgres' | 'nats'): number | undefined {
    return recordedProcess(new DataFolder(this.dataDir), name);
  }

  start(env?: Env): Promise<void> {
    return this.process.start(env);
  }

  /** Keeps the data, and gives the exit code. */
  stop(signal?: NodeJS.Signals): Promise<number | null> {
    return this.process.stop(signal);
  }

  kill(): Promise<void> {
    return this.process.kill();
  }

  async restart(env?: Env): Promise<void> {
    await this.stop();
    await this.start(env);
  }

  /** Stops it and deletes its data. */
  async dispose(): Promise<void> {
    await this.stop();
    const data = new DataFolder(this.temporary.path);
    await eventually(() => !recordedProcess(data, 'postgres') && !recordedProcess(data, 'nats'));
    this.temporary.remove();
  }
}

/** A `vouch up` that has not been started yet. A setting given as undefined is unset. */
export async function prepareVouch(env: Env = {}): Promise<Vouch> {
  const ports = {
    VOUCH_HTTP_PORT: String(await freePort()),
    VOUCH_GRPC_PORT: String(await freePort()),
    VOUCH_NATS_PORT: String(await freePort()),
  };
  return new Vouch(testEnv(ports, env));
}

export async function startVouch(env: Env = {}): Promise<Vouch> {
  const vouch = await prepareVouch(env);
  await vouch.start().catch(async (error: unknown) => {
    await vouch.dispose();
    throw error;
  });
  return vouch;
}
