import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { openDatabase, Settings, sql } from '#platform';
import { startServers } from '../../../../testing/index.js';
import { vectorsMigration } from './migration.js';
import { modelChangeMigration } from './model-change-migration.js';
import { ModelRecord } from './model-record.js';

const [OLD, NEW, OTHER] = ['old', 'new', 'other'].map((model) => ({ model, dimensions: 1, source: null }));
const id = randomUUID();
let servers, database, older, newer;

/** The statement of release 0.1.0. */
const write = (model, version = 1, hash = 'first') =>
  database.run(sql`
    insert into embedding.vectors as old (memory_id, workspace_id, model, version, content_hash, vector, parts)
    values (${id}, ${id}, ${model}, ${version}, ${hash}, ${Buffer.alloc(4)}, null)
    on conflict (memory_id) do update
    set model = excluded.model, version = excluded.version, content_hash = excluded.content_hash,
        vector = excluded.vector, parts = excluded.parts, seq = excluded.seq
    where old.version <= excluded.version`);
const modelsOf = async (rows) => (await rows).map(({ model }) => model).sort();
const stored = () => modelsOf(database.rows(sql`select model from embedding.published_vectors_v2`));
const seenByRelease = () => modelsOf(database.rows(sql`select model from embedding.published_vectors`));

beforeAll(async () => {
  servers = await startServers();
  const open = (...migrations) => openDatabase('embedding', { migrations }, new Settings(servers.env));
  database = await open(vectorsMigration);
  await write('old');
  await database.close();
  database = await open(vectorsMigration, modelChangeMigration);
  [older, newer] = [new ModelRecord(database), new ModelRecord(database)];
});

afterAll(async () => {
  await database?.close();
  await servers?.dispose();
});

it("M7 takes the model of a release's vectors for the active one, and a replica's own for the next", async () => {
  expect(await newer.attend(NEW)).toEqual({ active: OLD, next: NEW });
});

it('M7 keeps the roles while both run, whichever replica starts last', async () => {
  const third = new ModelRecord(database);
  expect(await older.attend(OLD)).toEqual({ active: OLD, next: NEW });
  expect(await third.attend(OTHER)).toEqual({ active: OLD, next: NEW });
  expect(await newer.switchTo('new')).toBe(false);
  await third.leave();
});

it("M7 keeps both models' vectors, and lets no replica undo the new one", async () => {
  await write('new');
  expect([await stored(), await seenByRelease()]).toEqual([['new', 'old'], ['old']]);
  expect(await write('old')).toBe(0);
  expect(await stored()).toEqual(['new', 'old']);
});

it('M7 keeps no vector of an earlier wording, whichever replica embeds an edit', async () => {
  await write('new', 2, 'second');
  expect(await stored()).toEqual(['new']);
  await write('old', 3, 'third');
  expect(await stored()).toEqual(['old']);
  await write('new', 3, 'third');
  expect(await stored()).toEqual(['new', 'old']);
});

it('M7 gives up a change whose replicas have died, and takes it up again', async () => {
  await database.run(sql`update embedding.replicas set seen_at = now() - interval '1 minute'`);
  expect(await older.attend(OLD)).toEqual({ active: OLD });
  await write('old', 3, 'third');
  expect(await stored()).toEqual(['old']);
  expect(await newer.attend(NEW)).toEqual({ active: OLD, next: NEW });
  await write('new', 3, 'third');
});

it('M7 M6 switches once the old replicas are gone, and an erasure takes both vectors', async () => {
  await older.leave();
  expect(await newer.switchTo('new')).toBe(true);
  expect([await newer.roles(), await seenByRelease()]).toEqual([{ active: NEW }, ['new']]);
  expect(await stored()).toEqual(['new', 'old']);
  await database.run(sql`delete from embedding.vectors where memory_id = ${id}`);
  expect(await stored()).toEqual([]);
});
