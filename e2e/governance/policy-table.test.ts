import { expect, it } from 'vitest';
import { CASES, cells, SCOPES, SENSITIVITIES } from '../../testing/fixtures/policy/cases.js';
import { newWorkspace } from '../../testing/e2e/index.js';
import { found } from './steps.js';

const WORDING = {
  open: 'The lighthouse repainting starts in spring',
  sensitive: 'The lighthouse keeper is reached at keeper@example.com',
  internal: 'Confidential: the lighthouse will be sold',
};

const ALL_CELLS = cells(Object.keys(SCOPES), SENSITIVITIES);

async function setUp(row) {
  const owner = await newWorkspace();
  for (const slug of ['research', 'acme', 'globex']) await owner.addScope(slug, SCOPES[slug]);
  const colleague = await owner.ok.post('/people', {
    email: 'c@example.com',
    name: 'Colleague',
    role: 'editor',
  });
  const person = row.role === 'owner' ? owner : await owner.addPerson(row.role);
  for (const [scope, access] of Object.entries(row.grants ?? {})) await owner.grant(scope, person, access);
  const caller = row.key ? await owner.issueKey({ ...row.key, person_id: person.id }) : person;
  if (row.activeClient) await caller.ok.patch('/me', { active_client: row.activeClient });

  const slugOf = (name) => ({ own: person.personalScope, colleague: colleague.personal_scope })[name] ?? name;
  // A tag that spelled out its sensitivity would itself mark the memory.
  const items = ALL_CELLS.map((cell, index) => {
    const [scope, sensitivity] = cell.split('/');
    return { content: WORDING[sensitivity], scope: slugOf(scope), tags: [String(index)], quick: true };
  });
  const memories = (await owner.ok.post('/memories/batch', { items })).items.map(({ memory }) => memory);
  await owner.idle();
  return { caller, memories, slugOf };
}

const cellsOf = (memories) => memories.map(({ tags }) => ALL_CELLS[tags[0]]).sort();

it.each(CASES)(
  'A1 A2 A3 A6 A8 $name gets the same answer by id, in listings, in search and in briefs',
  async (row) => {
    const { caller, memories, slugOf } = await setUp(row);
    const readable = cells(row.reads, row.sees);

    const byId = await Promise.all(memories.map(({ id }) => caller.get(`/memories/${id}`)));
    expect(cellsOf(byId.filter(({ status }) => status === 200).map(({ body }) => body))).toEqual(readable);
    expect(byId.filter(({ status }) => status === 404)).toHaveLength(memories.length - readable.length);
    expect(cellsOf(await caller.all('/memories'))).toEqual(readable);

    for (const query of ['lighthouse', undefined]) {
      expect(cellsOf(await found(caller, { query, scopes: row.reads.map(slugOf), limit: 200 }))).toEqual(
        readable,
      );
      expect(cellsOf(await found(caller, { query, limit: 200 }))).toEqual(cells(row.recalls, row.sees));
    }

    for (const scope of Object.keys(SCOPES)) {
      const brief = await caller.get(`/scopes/${slugOf(scope)}/brief`);
      const write = await caller.post('/memories', { content: 'A probe', scope: slugOf(scope), quick: true });
      if (row.reads.includes(scope)) {
        expect(cellsOf(brief.body.sections.flatMap(({ items }) => items))).toEqual(cells([scope], row.sees));
        expect(write.status, scope).toBe(
          row.writes.includes(scope) ? (row.key && !row.key.trusted ? 202 : 201) : 403,
        );
      } else {
        const search = await caller.post('/search', { query: 'lighthouse', scopes: [slugOf(scope)] });
        expect([brief.status, write.status, search.status], scope).toEqual([404, 404, 404]);
      }
    }
  },
);
