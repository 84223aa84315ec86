import type { DataFolder } from '../data-folder/data-folder.js';
import { LOOPBACK } from '../processes/ports.js';
import { TetheredProcess } from '../processes/tethered.js';
import { obtain, userCache } from '../programs/obtain.js';
import type { Program } from '../programs/program.js';
import { EmbeddedServer } from './server.js';

export const obtainNats = (): Promise<Program> =>
  obtain({
    name: 'nats-server',
    title: 'nats-server 2.9 or later',
    accepts: ([major, minor]) => major > 2 || (major === 2 && minor >= 9),
    packages: { apt: 'nats-server', brew: 'nats-server' },
    cache: userCache(),
  });

export class EmbeddedNats extends EmbeddedServer {
  readonly name = 'nats';
  readonly url: string;
  protected readonly readyLine = 'Server is ready';

  constructor(
    data: DataFolder,
    port: number,
    private readonly program: Program,
  ) {
    super(data, port);
    this.url = `nats://vouch:${data.secret('nats-password')}@${LOOPBACK}:${port}`;
  }

  protected spawn(log: number): TetheredProcess {
    this.data.folder('nats');
    this.data.write('run/nats.conf', this.configuration());
    return new TetheredProcess(
      this.program.path,
      ['--config', 'run/nats.conf'],
      { cwd: this.data.root, env: this.program.env, stdio: ['ignore', log, log] },
      'SIGINT',
    );
  }

  /** The services' replies travel under `_VOUCH`, so an agent's `_INBOX.>` shows it acknowledgements only. */
  protected configuration(): string {
    return `
listen: "${LOOPBACK}:${this.port}"
jetstream { store_dir: "nats" }
no_auth_user: agent
authorization {
  users: [
    { user: vouch, password: "${this.data.secret('nats-password')}" }
    {
      user: agent
      permissions { publish { allow: "vouch.in.session.ended" }, subscribe { allow: "_INBOX.>" } }
    }
    {
      user: listener
      password: "${this.data.secret('nats-listener-password')}"
      permissions { publish { deny: ">" }, subscribe { allow: "vouch.events.>" } }
    }
  ]
}`;
  }
}
