import { afterAll, beforeAll, expect, it } from 'vitest';
import { openDatabase, Settings, sql } from '#platform';
import { MEMORY_COLUMNS, MEMORY_VIEW } from '#recall';
import { startServers } from '../../../../testing/index.js';
import { governanceService } from '../index.js';
import { MemoryView } from './index.js';

const { store } = governanceService;
let servers;
let database;

beforeAll(async () => {
  servers = await startServers();
  database = await openDatabase('governance', store, new Settings(servers.env));
});

afterAll(async () => {
  await database?.close();
  await servers?.dispose();
});

const columnsOf = (relation, from = database) =>
  from.rows(sql`
    select attname as name, format_type(atttypid, null) as type, not attnotnull as nullable from pg_attribute
    where attrelid = ${relation}::regclass and attnum > 0 and not attisdropped order by attname::text collate "C"`);

it.each(store.entities.map((entity) => [entity.name, entity]))('%s matches its table', async (_, entity) => {
  const { metadata } = database.manager.getRepository(entity);
  const { driver } = database.manager.dataSource;
  const declared = metadata.columns
    .filter((column) => !column.isVirtualProperty)
    .map((column) => ({
      name: column.databaseName,
      type: driver.normalizeType(column) + (column.isArray ? '[]' : ''),
      // Postgres calls every column of a view nullable.
      nullable: column.isNullable || entity === MemoryView,
    }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  expect(declared).toEqual(await columnsOf(metadata.tablePath));
  expect(await database.manager.find(entity)).toEqual([]);
});

it('lists every column of the view of memories for other services', async () => {
  const published = (await columnsOf(MEMORY_VIEW.text)).map(({ name }) => `memory.${name}`);
  expect(MEMORY_COLUMNS.text.split(', ').sort()).toEqual(published);
});

it("keeps the view that release 0.1.0 reads with * as that release's migrations left it", async () => {
  await database.run(sql`create database released`);
  const url = new URL(servers.env.DATABASE_URL);
  url.pathname = '/released';
  const settings = new Settings({ ...servers.env, DATABASE_URL: url.href });
  const released = await openDatabase('governance', { migrations: store.migrations.slice(0, 3) }, settings);
  const view = 'governance.published_memories';
  const before = await columnsOf(view, released).finally(() => released.close());
  expect(await columnsOf(view)).toEqual(before);
});
