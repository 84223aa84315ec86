import { setTimeout as pause } from 'node:timers/promises';
import type { Provider, Type } from '@nestjs/common';
import { ClientNats } from '@nestjs/microservices';
import type { ServiceName } from '#contracts';
import {
  Callers,
  Chores,
  Database,
  idempotencyMigration,
  isOutage,
  Log,
  Metrics,
  openDatabase,
  IdempotentWrites,
  StartupError,
  type Settings,
  type Store,
} from '#platform';
import { Calls } from '../calls/calls.js';
import { connectionOptions } from '../connection.js';
import { reportOutbox } from '../events/gauges.js';
import { Outbox, outboxMigration } from '../events/outbox.js';
import { overdueMigration } from '../events/overdue.js';
import { relay } from '../events/relay.js';
import { hearSettlements } from '../events/settlements.js';
import { forgetRefusals, Sweep } from '../events/sweep.js';
import { ensureStream, EVENTS_STREAM } from '../jetstream/streams.js';

const RETRY_MS = 1000;
/** A commit wakes the relay, so it looks by itself only for what is to be sent again. */
const RELAY_MS = 1000;
const SWEEP_MS = 1500;
const HOUR_MS = 3_600_000;

export const provide = <Value extends object>(value: Value): Provider => ({
  provide: value.constructor as Type,
  useValue: value,
});

/** With `log`, a server that is not up yet is waited for. Without, it is a reason not to start. */
async function reach<Result>(
  setting: string,
  connect: () => Promise<Result>,
  passes: (error: unknown) => boolean,
  log?: Log,
) {
  for (;;) {
    try {
      return await connect();
    } catch (error) {
      if (error instanceof StartupError) throw error;
      const cause =
        error instanceof Error ? error.message || String(Reflect.get(error, 'code')) : String(error);
      if (!log || !passes(error)) throw new StartupError(`${setting}: cannot use that server (${cause}).`);
      log.warn('Waiting for a server', { setting, cause });
      await pause(RETRY_MS);
    }
  }
}

export function openStore(
  service: ServiceName,
  store: Store,
  settings: Settings,
  waitLog?: Log,
): Promise<Database> {
  const migrations = [
    outboxMigration(service),
    idempotencyMigration(service),
    overdueMigration(service),
    ...store.migrations,
  ];
  return reach(
    'DATABASE_URL',
    () => openDatabase(service, { ...store, migrations }, settings),
    isOutage,
    waitLog,
  );
}

export function connectNats(service: ServiceName, settings: Settings, waitLog?: Log): Promise<ClientNats> {
  const connect = async () => {
    const client = new ClientNats(
      connectionOptions(service, settings) as ConstructorParameters<typeof ClientNats>[0],
    );
    await client.connect();
    await ensureStream(client.unwrap(), EVENTS_STREAM, settings.platform.VOUCH_NATS_REPLICAS).catch(
      async (error: unknown) => {
        await client.close();
        throw error;
      },
    );
    return client;
  };
  return reach('NATS_URL', connect, (error) => !/authorization|ENOENT/i.test(String(error)), waitLog);
}

/** Starts what keeps a store's outbox moving, and returns what the service may inject. */
export function runStore(
  database: Database,
  { nats }: Calls,
  chores: Chores,
  settings: Settings,
  log: Log,
): Provider[] {
  const outbox = new Outbox(database, () => relaying.wake());
  const idempotentWrites = new IdempotentWrites(database);
  const replicas = settings.platform.VOUCH_NATS_REPLICAS;
  hearSettlements(database, outbox, nats, log).catch((error: unknown) =>
    log.error('Settlements stopped', error),
  );
  reportOutbox(new Metrics(), database, outbox);
  const relaying = chores.every(RELAY_MS, 'relay', () => relay(database, outbox, nats, replicas));
  const sweep = new Sweep(database, outbox, nats);
  chores.every(SWEEP_MS, 'sweep', () => sweep.run());
  chores.every(HOUR_MS, 'tidy', () =>
    Promise.all([idempotentWrites.forgetOld(), forgetRefusals(database, outbox)]),
  );
  return [database, outbox, idempotentWrites, new Callers(database)].map(provide);
}
