import type { SpawnOptions } from 'node:child_process';
import { chmodSync, closeSync, lchownSync, openSync, readdirSync, renameSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { DataFolder } from '../data-folder/data-folder.js';
import { freePort, LOOPBACK } from '../processes/ports.js';
import { run } from '../processes/run.js';
import { TetheredProcess } from '../processes/tethered.js';
import type { Program } from '../programs/program.js';
import { messageOf } from '../terminal.js';
import { obtainPostgres, postgresAccount } from './postgres-program.js';
import { query } from './query.js';
import { EmbeddedServer } from './server.js';

const SETTINGS = {
  listen_addresses: LOOPBACK,
  unix_socket_directories: '',
  max_connections: 200,
  shared_buffers: '128MB',
  work_mem: '16MB',
  random_page_cost: 1.1,
  jit: 'off',
  // An error's message, detail and statement can all quote a memory. The client still gets them.
  log_min_messages: 'log',
  log_min_error_statement: 'panic',
  log_error_verbosity: 'terse',
  log_checkpoints: 'off',
};

const majorOfData = (data: DataFolder): number | undefined =>
  Number(data.read('postgres/data/PG_VERSION')) || undefined;

class EmbeddedPostgres extends EmbeddedServer {
  readonly name = 'postgres';
  readonly url: string;
  protected readonly readyLine = 'ready to accept connections';
  private readonly account = postgresAccount();

  constructor(
    data: DataFolder,
    port: number,
    private readonly program: Program,
  ) {
    super(data, port);
    this.url = `postgres://vouch:${data.secret('postgres-password')}@${LOOPBACK}:${port}/vouch`;
  }

  override async start(): Promise<void> {
    if (!majorOfData(this.data)) await this.initialise();
    if (this.account && statSync(this.data.path('postgres/data')).uid !== this.account.uid) this.handOver();
    await super.start();
    await this.createDatabase();
  }

  protected override async launch(): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await super.launch();
      } catch (error) {
        // The sessions of a killed server take a moment to notice.
        if (attempt === 50 || !messageOf(error).includes('pre-existing shared memory')) throw error;
        await sleep(200);
      }
    }
  }

  protected spawn(log: number): TetheredProcess {
    // No server runs here by now, but Postgres would believe in one if another process had taken its id.
    this.data.remove('postgres/data/postmaster.pid');
    chmodSync(this.data.path('postgres/data'), 0o700);
    const settings = Object.entries({ ...SETTINGS, port: this.port }).flatMap((pair) => [
      '-c',
      pair.join('='),
    ]);
    return this.inHome(
      log,
      (home, options) =>
        new TetheredProcess(this.program.path, ['-D', `${home}/data`, ...settings], options, 'SIGINT'),
    );
  }

  /**
   * Under root, the account that runs Postgres may be barred from the folders above its own, such as /root.
   * It is handed its folder already open, so that no permission has to be loosened.
   */
  private inHome<T>(output: number | 'pipe', launch: (home: string, options: SpawnOptions) => T): T {
    const path = this.data.path('postgres');
    const opened = openSync(path, 'r');
    try {
      return launch(this.account && process.platform === 'linux' ? '/proc/self/fd/3' : path, {
        ...this.account,
        cwd: '/',
        env: { ...this.program.env, LC_ALL: 'C', TZ: 'UTC' },
        stdio: ['ignore', output, output, opened],
      });
    } finally {
      closeSync(opened);
    }
  }

  /** Works under another name, so that an interrupted first start leaves nothing that looks like data. */
  private async initialise(): Promise<void> {
    this.data.remove('postgres/new');
    this.data.write('postgres/password', this.data.secret('postgres-password'));
    this.handOver();
    const ctype = process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8';
    const options = ['--username=vouch', '--auth=scram-sha-256', '--encoding=UTF8', '--locale=C'];
    await this.inHome('pipe', (home, spawnOptions) =>
      run(
        join(dirname(this.program.path), 'initdb'),
        [...options, `--lc-ctype=${ctype}`, `--pwfile=${home}/password`, `${home}/new`],
        spawnOptions,
      ),
    );
    this.data.remove('postgres/password');
    renameSync(this.data.path('postgres/new'), this.data.path('postgres/data'));
  }

  private handOver(): void {
    if (!this.account) return;
    const home = this.data.path('postgres');
    for (const name of [...readdirSync(home, { recursive: true, encoding: 'utf8' }).reverse(), '']) {
      lchownSync(join(home, name), this.account.uid, this.account.gid);
    }
  }

  private async createDatabase(): Promise<void> {
    const url = new URL('/postgres', this.url).href;
    const found = await query(url, `SELECT FROM pg_database WHERE datname = 'vouch'`);
    if (found.length === 0) await query(url, 'CREATE DATABASE vouch');
  }
}

export const embeddedPostgres = async (data: DataFolder): Promise<EmbeddedServer> =>
  new EmbeddedPostgres(data, await freePort(), await obtainPostgres(majorOfData(data)));
