import 'reflect-metadata';
import { Module, type DynamicModule } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import type { MicroserviceOptions, NatsOptions } from '@nestjs/microservices';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import {
  Chores,
  DiskWatch,
  Health,
  KeyedHasher,
  Log,
  Metrics,
  Settings,
  sql,
  startTelemetry,
  StartupError,
  type Database,
  type Env,
} from '#platform';
import { Admission } from '../calls/admission.js';
import { CallServer } from '../calls/call-server.js';
import { Calls } from '../calls/calls.js';
import { KeyUses } from '../calls/key-uses.js';
import type { Shortcuts } from '../calls/shortcuts.js';
import { connectionOptions } from '../connection.js';
import { replayController } from '../events/replay.js';
import { JetStreamServer } from '../jetstream/server.js';
import { conditionController, Conditions } from './conditions.js';
import type { ServiceDefinition } from './definition.js';
import { addHealthRoutes } from './health-routes.js';
import { connectNats, openStore, provide, runStore } from './infrastructure.js';

export interface StartOptions {
  env: Env;
  /** Shared by the services of one process. */
  health?: Health;
  shortcuts?: Shortcuts;
  /** Whether to listen on `VOUCH_HTTP_PORT`. */
  listen: boolean;
  /** Wait for Postgres and NATS to come up instead of failing. */
  waitForServers?: boolean;
}

export interface RunningService {
  app: NestFastifyApplication;
  /** Finishes the calls and events in hand, then disconnects. */
  stop(): Promise<void>;
}

const DRAIN_MS = 20_000;

@Module({})
class ServiceModule {}

/** Throws `StartupError` for a bad setting. */
export function checkSettings(definition: ServiceDefinition, env: Env): Settings {
  const settings = new Settings(env);
  if (definition.settings) settings.read(definition.settings);
  return settings;
}

export async function migrateService(service: ServiceDefinition, env: Env): Promise<void> {
  if (service.store) await withStoreOf(service, env, () => Promise.resolve());
}

/** Opens a service's schema, up to date, without starting the service. */
export async function withStoreOf<Result>(
  { name, store }: ServiceDefinition,
  env: Env,
  use: (database: Database) => Promise<Result>,
): Promise<Result> {
  if (!store) throw new Error(`The ${name} service has no store.`);
  const database = await openStore(name, store, new Settings(env));
  return use(database).finally(() => database.close());
}

async function listen(app: NestFastifyApplication, { platform }: Settings): Promise<void> {
  try {
    await app.listen(platform.VOUCH_HTTP_PORT, platform.VOUCH_HOST);
  } catch (error) {
    const code = String(Reflect.get(Object(error) as object, 'code'));
    const cause = code === 'EADDRINUSE' ? 'is already in use' : `cannot be listened on (${code})`;
    throw new StartupError(
      `VOUCH_HTTP_PORT: port ${platform.VOUCH_HTTP_PORT} on ${platform.VOUCH_HOST} ${cause}.`,
    );
  }
}

/** Runs a service as a Nest application that answers calls over NATS and handles events from JetStream. */
export async function startService(
  definition: ServiceDefinition,
  options: StartOptions,
): Promise<RunningService> {
  const { name, store, http } = definition;
  const settings = checkSettings(definition, options.env);
  const log = new Log(name, settings.platform.VOUCH_LOG_LEVEL);
  const waitLog = options.waitForServers ? log : undefined;
  const health = options.health ?? new Health();
  const disk = new DiskWatch(log);
  const chores = new Chores(log, disk);

  let serving = false;
  const closers: (() => Promise<unknown>)[] = [];
  const stop = async () => {
    serving = false;
    for (const close of closers.splice(0).reverse()) {
      await close().catch((error: unknown) => log.error('A part did not stop cleanly', error));
    }
  };

  try {
    closers.push(await startTelemetry(options.health ? 'vouch' : `vouch-${name}`, options.env));
    const metrics = new Metrics();
    const database = store && (await openStore(name, store, settings, waitLog));
    if (database) closers.push(() => database.close());
    const client = await connectNats(name, settings, waitLog);
    const calls = new Calls(client, metrics, options.shortcuts);
    closers.push(
      () => client.close(),
      () => chores.stop(),
    );

    const providers = [
      ...[
        settings,
        log,
        metrics,
        health,
        disk,
        chores,
        calls,
        new Conditions(),
        new KeyedHasher(settings.platform.VOUCH_SECRET),
      ].map(provide),
      ...(database ? runStore(database, calls, chores, settings, log) : []),
      Admission,
      KeyUses,
    ];
    const root: DynamicModule = {
      module: ServiceModule,
      global: true,
      imports: [definition.module],
      controllers: [conditionController(name), ...(database ? [replayController(name)] : [])],
      providers,
      exports: providers,
    };
    const adapter = http?.adapter?.(settings) ?? new FastifyAdapter({ forceCloseConnections: true });
    // Nest's logger prints errors' messages, which may quote users' text.
    const app = await NestFactory.create<NestFastifyApplication>(root, adapter, {
      logger: false,
      abortOnError: false,
    });
    closers.push(() => app.close());

    const natsOptions = {
      ...connectionOptions(name, settings),
      queue: name,
      gracefulShutdown: true,
      gracePeriod: DRAIN_MS,
    };
    const callServer = new CallServer(natsOptions as Required<NatsOptions>['options']);
    app.connectMicroservice<MicroserviceOptions>({ strategy: callServer });
    app.connectMicroservice<MicroserviceOptions>({
      strategy: new JetStreamServer(name, calls.nats, settings.platform.VOUCH_NATS_REPLICAS, log, metrics),
    });
    addHealthRoutes(adapter.getInstance(), health);
    health.require(name, async () => {
      await Promise.all([client.connect(), database?.run(sql`select 1`)]);
      return serving && !disk.isFull;
    });
    await http?.configure?.(app, settings);

    await app.init();
    await app.startAllMicroservices();
    const withdraw = options.shortcuts?.offer(callServer.getHandlers());
    closers.push(() => Promise.resolve(withdraw?.()));
    if (options.listen) await listen(app, settings);
    serving = true;
    return { app, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
