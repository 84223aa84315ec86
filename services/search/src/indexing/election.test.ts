import { expect, it, onTestFinished } from 'vitest';
import { openDatabase, Settings, sql } from '#platform';
import { startServers } from '../../../../testing/index.js';
import { Election } from './election.js';
import { upkeepMigration } from './migration.js';

it('R5 elects one replica, tells the others what it finds, and replaces it when it leaves or dies', async () => {
  const servers = await startServers();
  const database = await openDatabase('search', { migrations: [upkeepMigration] }, new Settings(servers.env));
  onTestFinished(() => database.close().then(() => servers.dispose()));

  const replicas = Array.from({ length: 3 }, () => new Election(database));
  const posts = await Promise.all(replicas.map((one) => one.stand(undefined)));
  const [first, ...rivals] = replicas.filter((_, at) => posts[at].isElected);
  expect(rivals).toEqual([]);
  const [second, third] = replicas.filter((one) => one !== first);

  await first.stand('rebuilding');
  await third.resign();
  expect(await second.stand('whole')).toEqual({ isElected: false, finding: 'rebuilding' });
  await first.resign();
  expect(await second.stand(undefined)).toEqual({ isElected: true, finding: 'rebuilding' });
  await database.run(sql`update search.upkeep set until = now() - interval '1 second'`);
  expect((await third.stand(undefined)).isElected).toBe(true);
  expect((await second.stand('whole')).isElected).toBe(false);
});
