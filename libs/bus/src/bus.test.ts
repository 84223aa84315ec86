import { randomUUID } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { Controller, Module } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { z } from 'zod';
import { openCall, SYSTEM, VouchError } from '#contracts';
import {
  Database,
  Health,
  onErrand,
  openDatabase,
  Settings,
  sql,
  sqlMigration,
  WorkspaceBusy,
} from '#platform';
import { eventually, startServers } from '../../../testing/index.js';
import { rowsRead } from '../../../testing/rows-read.js';
import { overdueIn } from './events/overdue.js';
import {
  Answers,
  Calls,
  EVENTS_STREAM,
  managerOf,
  OnEveryEvent,
  Outbox,
  replayCall,
  startService,
} from './index.js';

const echo = openCall('audit', 'echo', z.object({ text: z.string() }), z.object({ text: z.string() }));
const workspace = { id: randomUUID(), slug: 'acme' };

let onEvents;
let onEcho;

@Controller()
class Handlers {
  @OnEveryEvent()
  async hear(@Payload() events, @Ctx() delivery) {
    await onEvents(events, delivery);
  }

  @Answers(echo)
  answer({ input }) {
    return onEcho(input);
  }
}

@Module({ controllers: [Handlers] })
class Listening {}

@Module({})
class Emitting {}

let servers, emitter, listeners, calls, database, outbox;
const start = (definition) =>
  startService(definition, { env: { ...servers.env, VOUCH_LOG_LEVEL: 'silent' }, listen: false });
const startListeners = async () => {
  listeners = [
    await start({ name: 'audit', module: Listening }),
    await start({ name: 'audit', module: Listening }),
  ];
};
const stopListeners = () => Promise.all(listeners.map((one) => one.stop()));

beforeAll(async () => {
  servers = await startServers();
  // Both at once, so that they race for the migrations.
  const emitters = await Promise.all(
    [0, 1].map(() => start({ name: 'governance', module: Emitting, store: { migrations: [] } })),
  );
  await emitters[1].stop();
  emitter = emitters[0];
  [calls, database, outbox] = [Calls, Database, Outbox].map((token) => emitter.app.get(token));
  await startListeners();
});

afterAll(async () => {
  await stopListeners();
  await emitter.stop();
  await servers.dispose();
});

let handled;
beforeEach(() => {
  handled = [];
  onEvents = (events) => handled.push(...events.map(({ id }) => id));
  onEcho = (input) => input;
});

const eventWith = (id) => ({
  id,
  name: 'workspace.exported',
  workspace,
  actor: SYSTEM,
  targetId: null,
  data: {},
});
async function emit(count = 1) {
  const ids = Array.from({ length: count }, () => randomUUID());
  await database.transaction((tx) => outbox.add(tx, ids.map(eventWith)));
  return ids;
}
const unfinished = () => database.rows(sql`select * from governance.published_outbox`);
const pendingForAudit = async () =>
  (await (await managerOf(calls.nats)).consumers.info(EVENTS_STREAM.name, 'audit')).num_pending > 0;
const drained = () => eventually(async () => (await unfinished()).length === 0);

describe('events', () => {
  it('does not acknowledge a message whose handler throws', async () => {
    const consumer = async () => (await managerOf(calls.nats)).consumers.info(EVENTS_STREAM.name, 'audit');
    const seen = [];
    onEvents = async () => {
      seen.push(await consumer());
      if (seen.length === 1) throw new Error('The first try fails.');
    };
    await emit();
    await drained();
    // Delivered twice from one stream position: JetStream itself still held it, without help from the sweep.
    const [first, second] = seen;
    expect(second.delivered.stream_seq).toBe(first.delivered.stream_seq);
    expect(second.ack_floor.stream_seq).toBeLessThan(second.delivered.stream_seq);
    expect(second.num_redelivered).toBe(1);
  });

  it('emits nothing for a transaction that rolls back', async () => {
    const failing = database.transaction(async (tx) => {
      await outbox.add(tx, [eventWith(randomUUID())]);
      throw new Error('Rolled back');
    });
    await expect(failing).rejects.toThrow('Rolled back');
    const committed = await emit();
    await drained();
    expect(handled).toEqual(committed);
  });

  it('makes a dead letter of the one event that keeps failing, without its text, and replays it', async () => {
    const working = onEvents;
    let poison;
    onEvents = (events) => {
      poison ??= events[0].id;
      if (events.some(({ id }) => id === poison)) throw new TypeError('quoting what a user wrote');
      working(events);
    };
    const ids = await emit(20);
    await eventually(async () =>
      expect(await unfinished()).toMatchObject([
        { id: poison, waiting_for: [], failed_in: ['audit'], failure: 'TypeError' },
      ]),
    );
    expect(handled).toHaveLength(19);

    onEvents = working;
    await calls.ask(replayCall('governance'), { id: poison });
    await drained();
    expect(handled.sort()).toEqual(ids.sort());
  });

  it('waits out an outage that lasts longer than its retries', async () => {
    const deliveries = [];
    onEvents = (_events, delivery) => {
      if (deliveries.push(delivery) <= 4) throw new VouchError('unavailable', 'The model is absent.');
    };
    await emit();
    await drained();
    expect(deliveries).toEqual(Array(5).fill({ isLastAttempt: false }));
  });

  it('emits a lost event again while its consumer is never idle, and no event of the backlog', async () => {
    const lost = randomUUID();
    let isBusy = true;
    // Each batch ends only when the stream holds another event, so the consumer always has one.
    onEvents = async (events) => {
      handled.push(...events.map(({ id }) => id));
      if (!isBusy) return;
      const [next] = await emit();
      await eventually(() => !isBusy || handled.includes(next) || pendingForAudit());
    };
    await emit();
    await database.transaction(async (tx) => {
      await outbox.add(tx, [eventWith(lost)]);
      await tx.run(
        sql`update governance.outbox set published_at = now() - interval '1 minute' where id = ${lost}`,
      );
    });
    await eventually(() => handled.includes(lost)).finally(() => (isBusy = false));
    await drained();
    expect(handled).toHaveLength(new Set(handled).size);
  });

  it('finds what is overdue without reading the backlog', async () => {
    await database.run(sql`create table governance.backlog (like governance.outbox including all)`);
    await database.run(sql`
      insert into governance.backlog (id, workspace_id, name, waiting_for, published_at)
      select gen_random_uuid(), ${workspace.id}, 'kind.' || n % 2, array[(array['audit', 'search', 'ingest'])[1 + n % 3]],
        now() + case when n % 6 = 0 then 1 else -1 end * interval '1 hour'
      from generate_series(1, 20000) n`);
    await database.run(sql`analyze governance.backlog`);
    const query = overdueIn(sql`governance.backlog`);
    const { result, rows } = await rowsRead(servers.env.DATABASE_URL, () => database.rows(query), /backlog/);
    expect(result).toHaveLength(5);
    expect(rows).toBeLessThan(20);
  });

  it("handles a workspace's events while another's, in the same batch, cannot be", async () => {
    const busy = { id: randomUUID(), slug: 'busy' };
    const working = onEvents;
    onEvents = (events) => {
      if (events.some((event) => event.workspace.id === busy.id)) throw new WorkspaceBusy(busy.id);
      working(events);
    };
    const events = [busy, workspace, busy, workspace].map((of) => ({
      ...eventWith(randomUUID()),
      workspace: of,
    }));
    await database.transaction((tx) => outbox.add(tx, events));
    await eventually(async () =>
      expect(await unfinished()).toMatchObject(Array(2).fill({ workspace_id: busy.id, failed_in: [] })),
    );
    onEvents = working;
    await drained();
    expect(new Set(handled).size).toBe(4);
  });

  it("handles a workspace's few events, once and in order, before another's backlog", async () => {
    const busy = { id: randomUUID(), slug: 'busy' };
    const gate = { isShut: true };
    const working = onEvents;
    onEvents = async (events) => {
      if (events.some((event) => event.workspace.id === busy.id)) await eventually(() => !gate.isShut);
      working(events);
    };
    const backlog = Array.from({ length: 1500 }, () => ({ ...eventWith(randomUUID()), workspace: busy }));
    await database.transaction((tx) => outbox.add(tx, backlog));
    const few = await emit(3);
    await eventually(async () => (await unfinished()).length === backlog.length).finally(() => {
      expect(handled).toEqual(few);
      gate.isShut = false;
    });
    await drained();
    await eventually(async () => !(await pendingForAudit()));
    expect(new Set(handled).size).toBe(backlog.length + few.length);
  });

  it("loses nothing when JetStream's store is wiped", async () => {
    await stopListeners();
    const ids = await emit(5);
    await eventually(pendingForAudit);
    await servers.nats.wipe();
    await startListeners();
    await drained();
    expect([...new Set(handled)].sort()).toEqual(ids.sort());
  });
});

describe('calls', () => {
  it("carries a question and an answer past NATS's payload limit, to one replica", async () => {
    let answered = 0;
    onEcho = (input) => (answered++, input);
    const text = '記憶'.repeat(600_000);
    expect((await calls.ask(echo, { text })).text === text).toBe(true);
    expect(answered).toBe(1);
  });

  it("passes on a refusal, and hides any other error's message", async () => {
    await expect(calls.forward(echo, { text: 1 })).rejects.toMatchObject({
      code: 'invalid_request',
      message: expect.stringContaining('text:'),
    });
    onEcho = () => {
      throw new Error('quoting what a user wrote');
    };
    await expect(calls.ask(echo, { text: '' })).rejects.toMatchObject({
      code: 'internal',
      message: expect.not.stringContaining('quoting'),
    });
  });

  it('answers every call while replicas stop and start', async () => {
    onEcho = (input) => pause(5, input);
    const asked = [];
    let asking = true;
    const flood = async () => {
      for (; asking; await pause(1)) {
        const some = Array.from({ length: 3 }, () => calls.ask(echo, { text: '' }, { deadlineMs: 10_000 }));
        asked.push(...some.map((one) => one.catch(({ message }) => message)));
      }
    };
    const flooding = flood();
    for (const replica of [0, 1, 0, 1]) {
      await listeners[replica].stop();
      listeners[replica] = await start({ name: 'audit', module: Listening });
    }
    asking = false;
    await flooding;
    expect(new Set((await Promise.all(asked)).map((answer) => JSON.stringify(answer)))).toEqual(
      new Set(['{"text":""}']),
    );
  });

  it('is unavailable past its deadline, or with nobody to answer', async () => {
    let answer;
    onEcho = () => new Promise((resolve) => (answer = resolve));
    await expect(calls.ask(echo, { text: '' }, { deadlineMs: 50 })).rejects.toMatchObject({
      code: 'unavailable',
    });
    await eventually(() => answer !== undefined);
    answer({});
    await expect(calls.ask({ ...echo, service: 'search' }, { text: '' })).rejects.toMatchObject({
      code: 'unavailable',
    });
  });
});

it('serves a workspace while more others than it has connections wait for locks, and ends those waits', async () => {
  const inTurn = (workspaceId) => database.inTurn({ workspaceId, alone: [workspaceId] }, async () => 'done');
  const stuck = Array.from({ length: 10 }, () => randomUUID());
  await database.transaction(async (tx) => {
    for (const id of stuck) await tx.lock(id);
    const waits = onErrand({ isBackground: true }, () =>
      stuck.map((id) => inTurn(id).catch((error) => error)),
    );
    expect(await inTurn(workspace.id)).toBe('done');
    expect(await Promise.all(waits)).toMatchObject(
      stuck.map((id) => ({ code: 'unavailable', workspaceId: id })),
    );
  });
  expect(await inTurn(stuck[0])).toBe('done');
});

it('migrates beside a transaction that takes the same tables in the other order, and fails neither', async () => {
  const open = (...migrations) => openDatabase('ingest', { migrations }, new Settings(servers.env));
  const first = sqlMigration('First1766620800000', 'create table ingest.a (); create table ingest.b ()');
  const second = sqlMigration(
    'Second1766620800001',
    'alter table ingest.a add x int; alter table ingest.b add x int',
  );
  const serving = await open(first);
  let migrating;
  await serving.transaction(async (tx) => {
    await tx.run(sql`select from ingest.b`);
    migrating = open(first, second);
    await eventually(() => serving.first(sql`select from pg_locks where not granted`).then(Boolean));
    await tx.run(sql`select from ingest.a`);
  });
  const migrated = await migrating;
  expect(await serving.rows(sql`select a.x, b.x from ingest.a, ingest.b`)).toEqual([]);
  await Promise.all([serving.close(), migrated.close()]);
});

it('says that the disk is full when Postgres does, and is then not ready', async () => {
  onEcho = () => database.run(sql`do $$ begin raise disk_full; end $$`);
  const notReady = async () =>
    (await Promise.all(listeners.map(({ app }) => app.get(Health).notReady()))).flat();
  expect(await notReady()).toEqual([]);
  await expect(calls.ask(echo, { text: '' })).rejects.toMatchObject({
    code: 'unavailable',
    message: expect.stringContaining('is full'),
  });
  expect(await notReady()).toEqual(['audit']);
});
