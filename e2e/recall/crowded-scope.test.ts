// What a recall reads in a scope with many subjects, counted in pages and not timed.
import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { openDatabase, raw, Settings, sql } from '#platform';
import { embeddingService } from '../../services/embedding/src/index.js';
import { governanceService } from '../../services/governance/src/index.js';
import { latestIn } from '../../services/governance/src/memories/briefs/section-queries.js';
import { searchService } from '../../services/search/src/index.js';
import { readQuery } from '../../services/search/src/ranking/query.js';
import { Memories } from '../../services/search/src/retrieval/memories.js';
import { Superseded } from '../../services/search/src/retrieval/superseded.js';
import { WordSearch } from '../../services/search/src/retrieval/word-search.js';
import { startServers } from '../../testing/index.js';

const SUBJECTS = 5000;
const MOST_PAGES = 100;
const [workspaceId, scopeId, plainScopeId] = [randomUUID(), randomUUID(), randomUUID()];
const filter = { workspaceId, scopeIds: [scopeId], sensitivities: ['open'], subjectKeys: ['', 'user-7'] };
const inPlainScope = { ...filter, scopeIds: [plainScopeId] };
let servers, governance, search;

// Each subject has four memories: one is hot, and one is superseded. Another scope has as many, of no subject.
const FILL = `
  alter table governance.memories set (autovacuum_enabled = off);
  alter table governance.terms set (autovacuum_enabled = off);
  insert into governance.workspaces values ('${workspaceId}', 'acme');
  insert into governance.scopes values
    ('${scopeId}', '${workspaceId}', 'general', 'General', 'general'),
    ('${plainScopeId}', '${workspaceId}', 'acme', 'Acme', 'client');
  insert into governance.memories (id, workspace_id, scope_id, subject_key, version, content, content_hash, summary,
    type, tags, sensitivity, flags, injection_cleared, tier, confidence, quick, is_current, valid_until, author,
    author_role, provenance, occurred_at, updated_at, created_at, term_count)
  select gen_random_uuid(), '${workspaceId}', scope_id, subject_key, 1, 'Likes tea', md5(n::text), '',
    'fact', '{}', 'open', '{}', false, case n % 4 when 0 then 'hot' else 'warm' end, 1, true, n % 4 <> 1,
    case n % 4 when 1 then now() + interval '1 day' end, '{}', 'owner', '{}',
    now() - interval '1 year' + n * interval '1 minute', now(), now(), 2
  from generate_series(0, ${4 * SUBJECTS - 1}) n,
    lateral (values ('${scopeId}'::uuid, 'user-' || n / 4), ('${plainScopeId}', '')) place (scope_id, subject_key);
  insert into governance.terms (scope_id, subject_key, sensitivity, term, memory_seq, frequency, term_count)
  select scope_id, subject_key, sensitivity, term, seq, 1, 2
  from governance.memories, unnest('{like,tea}'::text[]) term where is_current`;

beforeAll(async () => {
  servers = await startServers();
  const open = ({ name, store }) => openDatabase(name, store, new Settings(servers.env));
  governance = await open(governanceService);
  await (await open(embeddingService)).close();
  search = await open(searchService);
  await governance.run(raw(FILL));
});

afterAll(async () => {
  await Promise.all([governance?.close(), search?.close()]);
  await servers?.dispose();
});

const pagesSoFar = (tx) =>
  tx.count(sql`
    select sum(pg_stat_get_xact_blocks_fetched(oid))::int as count
    from pg_class where relnamespace = 'governance'::regnamespace`);

async function wordHits(tx) {
  return (await new WordSearch(tx).find(['tea'], filter, 10)).seqs;
}

async function supersededSince(tx) {
  const asOf = Date.now();
  const past = await new Superseded(tx).nominate(readQuery('tea', asOf), undefined, { ...filter, asOf }, 10);
  return [...past.comparisons];
}

const expectFewPages = (read, count) =>
  search.transaction(async (tx) => {
    const before = await pagesSoFar(tx);
    expect(await read(tx)).toHaveLength(count);
    expect((await pagesSoFar(tx)) - before).toBeLessThan(MOST_PAGES);
  });

describe.each([
  ['before Postgres has statistics', 'select'],
  ['with statistics', 'analyze'],
])('%s, a recall reads little of a large scope', (_, preparation) => {
  beforeAll(() => governance.run(raw(preparation)));

  it.each([
    ['by words', wordHits, 3],
    ['by a shared name', (tx) => new Memories(tx).sharing(['tea'], filter, 8), 3],
    ['for the hot memories', (tx) => new Memories(tx).hot(filter), 1],
    ['for the newest', (tx) => new Memories(tx).latest(filter, 10), 3],
    ['for the newest of a scope without subjects', (tx) => new Memories(tx).latest(inPlainScope, 3), 3],
    ['for the superseded', supersededSince, 1],
  ])('%s', (_, recall, count) => expectFewPages(recall, count));
});

it.each([
  ['with', scopeId],
  ['without', plainScopeId],
])("a brief reads little of a scope %s subjects, beside recall's indexes", async (_, scopeId) => {
  await governance.run(raw('analyze'));
  const section = latestIn({ types: ['fact', 'lesson'], most: 3 }, { ...filter, scopeId, now: new Date() });
  await expectFewPages((tx) => tx.rows(section), 3);
});
