import type { RunningService } from '#bus';
import type { ServiceName } from '#contracts';
import { type Env, Health, readSettings } from '#platform';
import { DataFolder, dataFolderPath } from '../data-folder/data-folder.js';
import { lock } from '../data-folder/lock.js';
import { LOOPBACK, requireFreePorts } from '../processes/ports.js';
import { EmbeddedNats, obtainNats } from '../servers/nats.js';
import { stopOrphans } from '../servers/orphans.js';
import { embeddedPostgres } from '../servers/postgres.js';
import type { EmbeddedServer } from '../servers/server.js';
import { loadAllServices } from '../services.js';
import { messageOf, notice } from '../terminal.js';
import { firstOwner, hasWorkspace } from './first-sign-in.js';
import { fetchModels } from './model-progress.js';
import { restoreModelRuntime } from './model-runtime.js';
import { secretFor } from './secret.js';
import { launchSettings } from './settings.js';

/** Those who ask stop before those who answer. */
const STOP_ORDER: ServiceName[][] = [
  ['gateway'],
  ['ingest', 'governance', 'audit'],
  ['search', 'extraction'],
  ['embedding', 'guardrails'],
];

/** All of Vouch in this process, over embedded servers unless the settings name others. */
export class Instance {
  readonly data: DataFolder;
  private readonly settings;
  private readonly servers: EmbeddedServer[] = [];
  private readonly services = new Map<ServiceName, RunningService>();
  private unlock?: () => void;

  constructor(private readonly env: Env) {
    this.settings = readSettings(launchSettings, env);
    this.data = new DataFolder(dataFolderPath(env));
  }

  get url(): string {
    const { VOUCH_PUBLIC_URL, VOUCH_HOST, VOUCH_HTTP_PORT } = this.settings;
    const host = ['0.0.0.0', '::'].includes(VOUCH_HOST) ? LOOPBACK : VOUCH_HOST.replace(/.*:.*/, '[$&]');
    return VOUCH_PUBLIC_URL?.replace(/\/+$/, '') ?? `http://${host}:${VOUCH_HTTP_PORT}`;
  }

  /** Where agents reach the embedded NATS. */
  get natsAddress(): string | undefined {
    return this.settings.NATS_URL ? undefined : `nats://${LOOPBACK}:${this.settings.VOUCH_NATS_PORT}`;
  }

  /** `stop` has to follow, also after a failure. */
  async start(): Promise<void> {
    this.unlock = await lock(this.data);
    await stopOrphans(this.data);
    const { DATABASE_URL, NATS_URL, VOUCH_SECRET, VOUCH_HOST } = this.settings;
    const { VOUCH_HTTP_PORT, VOUCH_GRPC_PORT, VOUCH_NATS_PORT } = this.settings;
    await requireFreePorts(
      { VOUCH_HTTP_PORT, VOUCH_GRPC_PORT, ...(!NATS_URL && { VOUCH_NATS_PORT }) },
      VOUCH_HOST,
    );

    const databaseUrl = DATABASE_URL ?? this.embed(await embeddedPostgres(this.data));
    const natsUrl = NATS_URL ?? this.embed(new EmbeddedNats(this.data, VOUCH_NATS_PORT, await obtainNats()));
    const [definitions, { checkSettings, Shortcuts, startService }] = await Promise.all([
      loadAllServices(),
      import('#bus'),
      ...this.servers.map((server) => server.start()),
    ]);
    for (const server of this.servers) void server.keepAlive();

    const inUse = await hasWorkspace(databaseUrl).catch((cause: unknown) => {
      throw new Error(`DATABASE_URL: cannot use that server (${messageOf(cause)}).`, { cause });
    });
    const env = {
      ...this.env,
      ...(!inUse && firstOwner(this.data, this.env)),
      DATABASE_URL: databaseUrl,
      NATS_URL: natsUrl,
      VOUCH_SECRET: secretFor(this.data, VOUCH_SECRET, !inUse),
    };
    for (const definition of definitions) checkSettings(definition, env);
    await restoreModelRuntime();
    if (!(await fetchModels(env)))
      notice('Starting anyway. Recall goes by words alone while its model is missing.');

    const shared = { env, health: new Health(), shortcuts: new Shortcuts() };
    for (const definition of definitions) {
      const listen = definition.name === 'gateway';
      this.services.set(definition.name, await startService(definition, { ...shared, listen }));
    }
  }

  async stop(): Promise<void> {
    for (const names of STOP_ORDER)
      await Promise.all(names.map(async (name) => this.services.get(name)?.stop()));
    await Promise.all(this.servers.map((server) => server.stop()));
    this.unlock?.();
  }

  private embed(server: EmbeddedServer): string {
    this.servers.push(server);
    this.data.write(`run/${server.name}.url`, server.url);
    return server.url;
  }
}
