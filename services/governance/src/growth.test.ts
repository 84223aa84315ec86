// What requests read among many rows, counted and not timed. Rows are made by SQL, as a replica of any release could.
import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { KeyedHasher, openDatabase, raw, Settings, sql } from '#platform';
import { startServers } from '../../../testing/index.js';
import { rowsRead } from '../../../testing/rows-read.js';
import { governanceService } from './index.js';
import { ComposeBrief } from './memories/briefs/compose-brief.js';
import { MEETING_BRIEF } from './memories/briefs/outlines.js';
import { sumTallies } from './memories/briefs/sum-tallies.js';
import { ListMemories } from './memories/read/list-memories.js';
import { listProposals } from './review/inbox/list-proposals.js';
import { ProposalPresenter } from './review/proposals/index.js';

const ROWS = 12_000;
const [workspaceId, scopeId, personId] = [randomUUID(), randomUUID(), randomUUID()];
const caller = {
  workspace: { id: workspaceId, slug: 'acme' },
  person: { id: personId, name: 'Olive', role: 'owner' },
  key: null,
  scopes: [{ id: scopeId, slug: 'general', name: 'General', kind: 'general', access: 'write' }],
  sensitivities: ['open', 'internal'],
};
const guard = { screen: async (_, rows) => ({ rows, withheld: 0 }) };
const hasher = new KeyedHasher('a secret for tests');
const { store } = governanceService;
let servers, database;

const run = (text) => database.run(raw(text));
const measured = (work) => rowsRead(servers.env.DATABASE_URL, work);

const addMemories = (from, to) =>
  run(`
    insert into governance.memories (id, workspace_id, scope_id, subject_key, version, content, content_hash, summary,
      type, tags, sensitivity, flags, injection_cleared, tier, confidence, quick, is_current, author, author_role,
      provenance, occurred_at, updated_at, created_at, term_count, due_at, completed_at, expires_at)
    select gen_random_uuid(), '${workspaceId}', '${scopeId}',
      case when n % 211 = 0 then '${hasher.subjectKey(workspaceId, 'dana')}' else '' end, 1, 'Note ' || n, md5(n::text), '',
      (array['fact', 'lesson', 'commitment'])[1 + n % 3],
      case when n <= 3 then array[(array['#Rare', 'RARE', 'Ärger'])[n]] else array['common', 't' || n % 300] end,
      case when n % 7 = 0 then 'restricted' else 'open' end, '{}', false, 'warm', 1, true, n % 11 <> 0, '{}', 'owner',
      '{}', now() - (n * 7919 % 5000) * interval '1 hour', now(), now(), 2,
      case when n % 3 = 2 and n % 100 = 0 then now() + (n % 700 - 450) * interval '1 day' end,
      case when n % 3 = 2 and n % 4 = 1 then now() end,
      case when n % 101 = 0 then now() + (n % 2 - 0.5) * interval '2 days' end
    from generate_series(${from}, ${to}) n`);

const addProposals = (count, status, hash) =>
  run(`
    insert into governance.candidates (id, workspace_id, status, action, content, content_hash, type, tags, confidence,
      quick, evidence, scope_id, subject_key, sensitivity, flags, person_id, fingerprint, similar_ids, occurred_at)
    select gen_random_uuid(), '${workspaceId}', '${status}', 'add', 'A proposal', ${hash}, 'fact', '{}', 1, true, '[]',
      '${scopeId}', '', 'open', '{}', '${personId}', md5(random()::text), '{}', now()
    from generate_series(1, ${count})`);

beforeAll(async () => {
  servers = await startServers();
  const settings = new Settings(servers.env);
  // Some rows are older than the tallies and the table of tags.
  const older = store.migrations.findIndex((Migration) => new Migration().name.includes('BriefLookups'));
  database = await openDatabase('governance', { migrations: store.migrations.slice(0, older) }, settings);
  await run(`
    insert into governance.workspaces values ('${workspaceId}', 'acme');
    insert into governance.people values ('${personId}', '${workspaceId}', 'o@example.com', 'Olive', 'owner');
    insert into governance.scopes values ('${scopeId}', '${workspaceId}', 'general', 'General', 'general')`);
  await addMemories(1, 1000);
  await database.close();
  database = await openDatabase('governance', store, settings);
  await addMemories(1001, ROWS);
  await addProposals(1, 'pending_review', "md5('1')");
  await addProposals(20, 'pending_review', "'new'");
  await addProposals(ROWS / 2, 'rejected', 'null');
  await run('analyze');
});

afterAll(async () => {
  await database?.close();
  await servers?.dispose();
});

it('finds the proposals that are already known without reading the rejected ones', async () => {
  const presenter = new ProposalPresenter({ find: async () => caller }, database, guard, {});
  const input = { already_known: true, status: ['pending_review', 'rejected'], limit: 50 };
  const { result, rows } = await measured(() => listProposals(database, presenter, { caller, input }));
  expect(result.items).toMatchObject([{ already_known: [{ content: 'Note 1' }] }]);
  expect(rows).toBeLessThan(100);
});

const listed = async (tag) =>
  (await new ListMemories(database, guard, hasher).run({ caller, input: { tag, limit: 20 } })).items;

it.each([
  [['rare'], 2],
  [['#ÄRGER'], 1],
  [['rare', 'ärger'], 3],
  [['unused'], 0],
  [['t7'], 20],
  [['common'], 20],
  [['common', 'rare'], 20],
])('lists by the tags %j from about a page of rows', async (tags, count) => {
  const { result, rows } = await measured(() => listed(tags));
  expect(result).toHaveLength(count);
  expect(rows).toBeLessThan(300);
});

it('M6 lists by the tags that a memory has now, and keeps none of an erased one', async () => {
  await run(`update governance.memories set tags = '{Renamed}' where content = 'Note 2'`);
  expect([(await listed(['rare'])).length, (await listed(['renamed'])).length]).toEqual([1, 1]);
  await run(`delete from governance.memories where content = 'Note 2'`);
  expect(await database.count(sql`select count(*) from governance.memory_tags where memory_seq = 2`)).toBe(0);
});

const brief = async (subject) => {
  const composer = new ComposeBrief(database, guard, hasher, { record: async () => undefined });
  return (await composer.run({ caller, input: { slug: 'general', subject } }, MEETING_BRIEF)).sections;
};

/** The plain way: every memory of each section, sorted. */
async function expectPlainAnswer(subject) {
  const sections = await brief(subject);
  for (const [place, { types, most }] of MEETING_BRIEF.sections.entries()) {
    const all = await database.rows(sql`
      select id from governance.memories
      where type = any(${types}) and is_current and sensitivity = 'open' and coalesce(expires_at > now(), true)
        and subject_key in ('', ${hasher.subjectKey(workspaceId, subject)})
      order by completed_at is not null,
        case when type = 'commitment' and completed_at is null and due_at < now() then due_at end,
        occurred_at desc, seq desc`);
    expect(sections[place].items.map(({ id }) => id)).toEqual(all.slice(0, most).map(({ id }) => id));
    expect(sections[place].more).toBe(Math.max(0, all.length - most));
  }
}

it("makes a brief from a small part of a large scope's rows", async () => {
  expect((await measured(() => brief('dana'))).rows).toBeLessThan(ROWS / 10);
});

it('gives a brief the order and the counts of a plain query, through every kind of change', async () => {
  await expectPlainAnswer('dana');
  await run(`
    update governance.memories set is_current = not is_current where seq % 130 = 0;
    update governance.memories set type = 'decision' where seq % 50 = 0;
    update governance.memories set sensitivity = 'restricted' where seq % 170 = 0;
    update governance.memories set expires_at = null where seq % 303 = 0;
    delete from governance.memories where seq % 190 = 0`);
  await expectPlainAnswer(undefined);
  await sumTallies(database);
  expect(await database.count(sql`select count(*) from governance.memory_tallies`)).toBe(4 * 2);
  await expectPlainAnswer('dana');
});
