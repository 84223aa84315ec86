import { describe, expect, it } from 'vitest';
import { CASES, cells, SCOPES, SENSITIVITIES } from '../../../testing/fixtures/policy/cases.js';
import {
  callerFrom,
  isOwner,
  leaderOf,
  mayMerge,
  mayRead,
  mayReview,
  recallScopes,
  writableScopes,
} from './index.js';

const callerFor = ({ role, key, grants = {}, activeClient = null }) =>
  callerFrom({
    workspace: { id: 'w', slug: 'w' },
    credentialId: 'credential',
    person: { id: 'own', name: 'Pat', email: 'pat@example.com', role },
    key: key
      ? {
          id: 'key',
          name: 'Key',
          trustedFor: key.trusted ? 'everything' : null,
          mayEraseSubjects: false,
          scopeIds: key.scopes ?? null,
          maxSensitivity: key.max_sensitivity ?? null,
        }
      : null,
    activeClientId: activeClient,
    scopes: Object.entries(SCOPES).map(([slug, kind]) => ({
      id: slug,
      slug,
      name: slug,
      kind,
      personId: kind === 'personal' ? slug : null,
      grant: grants[slug] ?? null,
    })),
  });

const slugs = (scopes) => scopes.map(({ slug }) => slug).sort();
const cellsWhere = (allowed) =>
  cells(Object.keys(SCOPES), SENSITIVITIES).filter((cell) => {
    const [scope_id, sensitivity] = cell.split('/');
    return allowed({ scope_id, sensitivity });
  });

describe.each(CASES)('$name', (row) => {
  const caller = callerFor(row);

  it('reads exactly its scopes and sensitivities', () => {
    expect(cellsWhere((memory) => mayRead(caller, memory))).toEqual(cells(row.reads, row.sees));
  });

  it('writes and recalls exactly its scopes', () => {
    expect(slugs(writableScopes(caller))).toEqual(row.writes.toSorted());
    expect(slugs(recallScopes(caller))).toEqual(row.recalls.toSorted());
  });

  it("reviews others' proposals where it writes and reads, and a key nowhere", () => {
    const reviewable = cellsWhere((proposal) => mayReview(caller, { ...proposal, person_id: 'colleague' }));
    expect(reviewable).toEqual(row.key ? [] : cells(row.writes, row.sees));
  });

  it("reviews its own assistant's proposals anywhere, unless it is a key", () => {
    expect(mayReview(caller, { person_id: 'own', scope_id: 'colleague', sensitivity: 'internal' })).toBe(
      !row.key,
    );
  });

  it('administers only as the owner in person', () => {
    expect(isOwner(caller)).toBe(row.name === 'the owner');
  });
});

describe('merging', () => {
  const note = { quick: false, sensitivity: 'open', author_role: 'editor' };

  it.each([
    [{}, true],
    [{ author_role: 'va' }, true],
    [{ author_role: 'owner' }, false],
    [{ sensitivity: 'sensitive' }, false],
    [{ quick: true }, false],
  ])("an editor's note over a memory with %o: %s", (existing, allowed) => {
    expect(mayMerge(note, { ...note, ...existing })).toBe(allowed);
  });
});

it('lets standing lead a conflict, then recency', () => {
  const side = (author_role, day, seq) => ({ author_role, occurred_at: new Date(2026, 0, day), seq });
  const [oldOwner, newVa, newerVa] = [side('owner', 1, 1), side('va', 2, 3), side('va', 3, 2)];
  expect(leaderOf(newVa, oldOwner)).toBe(oldOwner);
  expect(leaderOf(newVa, newerVa)).toBe(newerVa);
});
