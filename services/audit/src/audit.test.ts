import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { startService } from '#bus';
import { SYSTEM } from '#contracts';
import { Database, KeyedHasher, sql } from '#platform';
import { eventually, startServers } from '../../../testing/index.js';
import { HearEvents } from './hear-events.js';
import { auditService } from './index.js';
import { Chain, START } from './log/chain.js';

const newWorkspace = () => ({ id: randomUUID(), slug: 'acme' });
const eventIn = (workspace, fields = {}) => ({
  id: randomUUID(),
  name: 'scope.created',
  workspace,
  actor: SYSTEM,
  targetId: null,
  at: new Date().toISOString(),
  data: { z: 'quotes " and \\ and ü 🙂', a: 1.5 },
  ...fields,
});

it('U2 makes other hashes and another seal under another secret', () => {
  const entry = { workspace_id: randomUUID(), seq: 1, action: 'scope.created', details: '{}' };
  const [own, other] = ['a secret', 'another secret'].map((secret) => new Chain(new KeyedHasher(secret)));
  expect(other.hashOf(entry, START)).not.toBe(own.hashOf(entry, START));
  expect(other.sealOf(entry.workspace_id, START)).not.toBe(own.sealOf(entry.workspace_id, START));
});

describe('audit, with two replicas', () => {
  let servers, database;
  const replicas = [];
  const start = async () =>
    replicas.push(await startService(auditService, { env: servers.env, listen: false }));
  const deliver = (replica, events) => replicas[replica % 2].app.get(HearEvents).hear(events);

  beforeAll(async () => {
    servers = await startServers();
    await Promise.all([start(), start()]);
    database = replicas[0].app.get(Database);
  });

  afterAll(async () => {
    await Promise.all(replicas.map((replica) => replica.stop()));
    await servers.dispose();
  });

  it('U1 logs each event once, in one unbroken chain a workspace, however its deliveries overlap', async () => {
    const workspaces = [newWorkspace(), newWorkspace()];
    const events = Array.from({ length: 200 }, (_, index) => eventIn(workspaces[index % 2]));
    const batches = Array.from({ length: 20 }, (_, index) => events.slice(index * 10, index * 10 + 35));
    await Promise.all(batches.map((batch, index) => deliver(index, [...batch, batch[0]])));

    const chain = replicas[0].app.get(Chain);
    for (const workspace of workspaces) {
      const entries = await database.rows(sql`
        select *, details::text as details from audit.entries where workspace_id = ${workspace.id} order by seq`);
      const own = events.filter((event) => event.workspace === workspace);
      expect(entries.map(({ fact_id }) => fact_id).sort()).toEqual(own.map(({ id }) => id).sort());
      expect(entries.map(({ seq, hash }) => [seq, hash])).toEqual(
        entries.map((entry, index) => [index + 1, chain.hashOf(entry, entries[index - 1] ?? START)]),
      );
      expect((await chain.endsOf(database, workspace.id)).head).toMatchObject({
        seq: 100,
        hash: entries[99].hash,
      });
    }
  });

  it('U3 keeps one receipt of a recall that arrives twice, and deletes those that have expired', async () => {
    const recall = (daysAgo) =>
      eventIn(newWorkspace(), {
        name: 'recall.served',
        at: new Date(Date.now() - daysAgo * 86_400_000).toISOString(),
        actor: { kind: 'key', id: randomUUID(), person_id: randomUUID() },
        data: { via: 'search', session_id: null, memories: [{ id: randomUUID(), version: 1 }] },
      });
    const [recent, expired] = [recall(89), recall(91)];
    await Promise.all([deliver(0, [recent, expired]), deliver(1, [recent])]);
    // Receipts are tidied hourly, and when a replica starts.
    await start();
    await eventually(async () => {
      expect(await database.rows(sql`select id from audit.receipts`)).toEqual([{ id: recent.id }]);
    });
  });
});
