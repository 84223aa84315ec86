import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { eventually, newWorkspace, signIn, stack } from '../../testing/e2e/index.js';
import { holding, holdingBy, workspaceIdOf } from './locks.js';
import { approve, contents, propose, refusal, remember, session } from './steps.js';

const times = (length: number, make) => Array.from({ length }, (_, index) => make(index));
const statusesOf = async (answers) => (await Promise.all(answers)).map(({ status }) => status).sort();

describe('within a workspace', () => {
  it('A4 M6 signs in, revokes a key, and writes and reviews about others while an erasure is under way', async () => {
    const owner = await newWorkspace();
    const [key, leaked] = [await owner.issueKey(), await owner.issueKey()];
    const { id } = await remember(owner, 'Ana sails on Sundays', { subject: 'ana' });
    await propose(key, 'Ana repairs clocks', { subject: 'ana' });
    const row = 'select from governance.memories where id = $1 for update';
    const [erasing] = await holdingBy(row, id, async () => {
      const answer = owner.ok.post('/erasures', { subject: 'ana' });
      const midway = `select from pg_stat_activity where wait_event_type = 'Lock' and query like '%delete from governance.memories%'`;
      await eventually(async () => (await stack.sql(midway)).length > 0);
      await signIn(stack.url, owner.slug, owner.email);
      await owner.ok.delete(`/keys/${leaked.id}`);
      expect(refusal(await leaked.get('/me'))).toBe('401 unauthenticated');
      await remember(owner, 'Ben keeps bees', { subject: 'ben' });
      await approve(owner, await propose(key, 'The lift is slow'));
      await owner.ok.post(`/memory-candidates/${(await propose(key, 'The roof leaks')).id}/reject`);
      return [answer];
    });
    expect(await erasing).toMatchObject({ memories: 1, candidates: 1 });
    expect(contents(await owner.all('/memories'))).toEqual(['The lift is slow', 'Ben keeps bees']);
  });

  it('A10 answers a revocation only after a write that is already committing', async () => {
    const owner = await newWorkspace();
    const key = await owner.issueKey();
    const committing = 'select pg_advisory_xact_lock_shared(hashtextextended($1, 0))';
    const [revoking] = await holdingBy(
      committing,
      `commits of ${await workspaceIdOf(owner)}`,
      async (waitedFor) => {
        const answer = owner.ok.delete(`/keys/${key.id}`);
        await waitedFor();
        await key.ok.get('/me');
        return [answer];
      },
    );
    await revoking;
    expect((await key.get('/me')).status).toBe(401);
  });

  it('P9 keeps a quota over proposals about different subjects at once', async () => {
    const key = await (await newWorkspace()).issueKey();
    const proposal = (index) => ({ content: 'Prefers email', subject: `user-${index}`, session_id: 's1' });
    const statuses = await statusesOf(times(26, (index) => key.post('/memory-candidates', proposal(index))));
    expect(statuses.slice(19)).toEqual([statuses[0], ...Array(6).fill(429)]);
  });

  it('C5 P9 makes one memory of a text that reviews at once approve, and fills the room of each key', async () => {
    const owner = await newWorkspace();
    const keys = [await owner.issueKey(), await (await owner.addPerson('editor')).issueKey()];
    const filler = (index) => ({
      content: 'Prefers email',
      subject: `user-${index}`,
      scope: 'general',
      session_id: 's1',
    });
    const waiting = [];
    for (const [place, key] of keys.entries()) {
      const { items } = await key.ok.post('/memories/batch', { items: times(20, filler) });
      waiting.push(items.map(({ candidate }) => ({ id: candidate.id, decision: 'approve' })));
      await key.ok.post('/sessions', session('s1', [`We decided to move launch ${place} to Lisbon.`]));
    }
    expect((await owner.idle()).blocked).toBe(2);

    // Each names both keys, in either order, and shares a subject with two others.
    const pairs = times(20, (index) => [waiting[0][index], waiting[1][(index + 1) % 20]]);
    const answers = await Promise.all(
      pairs.map((items, index) =>
        owner.ok.post('/memory-candidates/review', { items: index % 2 ? items : items.toReversed() }),
      ),
    );
    expect(answers.flatMap(({ items }) => items).filter(({ memory }) => !memory)).toEqual([]);
    expect(await owner.all('/memories')).toHaveLength(20);
    expect((await owner.idle()).blocked).toBe(0);
  });

  it('C5 stores a text once for each subject when batches that overlap race', async () => {
    const owner = await newWorkspace();
    const subjects = ['ana', 'ben', 'cy'];
    const note = (index) => ({ content: 'Prefers email', subject: subjects[index % 3], quick: true });
    await Promise.all(
      times(9, (index) => owner.ok.post('/memories/batch', { items: [note(index), note(index + 1)] })),
    );
    expect((await owner.all('/memories')).map(({ subject }) => subject).sort()).toEqual(subjects);
  });
});

describe('while a lock of one workspace is held', () => {
  it("X6 files another's session, and its own afterwards", async () => {
    const [stuck, other] = [await newWorkspace(), await newWorkspace()];
    const send = (owner, id) => owner.ok.post('/sessions', session(id, [`I am allergic to ${id}.`]));
    const statuses = async (owner) => (await owner.all('/sources')).map(({ status }) => status);
    await holding(await workspaceIdOf(stuck), async (waitedFor) => {
      for (const food of ['nuts', 'eggs', 'milk']) await send(stuck, food);
      await waitedFor();
      await send(other, 'fish');
      await other.idle();
      expect(await statuses(other)).toEqual(['done']);
      expect(await statuses(stuck)).not.toContain('done');
    });
    await stuck.idle();
    expect(await statuses(stuck)).toEqual(['done', 'done', 'done']);
  });

  it('A4 answers another, and its own reads and revocations, however many of its writes wait', async () => {
    const [stuck, other] = [await newWorkspace(), await newWorkspace()];
    const key = await stuck.issueKey();
    const writes = await holding(await workspaceIdOf(stuck), async () => {
      const sent = times(520, () => stuck.post(`/memories/${randomUUID()}/restore`));
      expect(refusal(await Promise.race(sent))).toBe('503 unavailable');
      await remember(other, 'The lift is slow');
      await stuck.ok.get('/memories');
      await stuck.ok.delete(`/keys/${key.id}`);
      return sent;
    });
    expect(new Set(await statusesOf(writes))).toEqual(new Set([404, 503]));
  });

  it.each(['embedding vectors of', 'audit'])("C8 U1 indexes and logs another's note (%s)", async (lock) => {
    const [stuck, other] = [await newWorkspace(), await newWorkspace()];
    await holding(`${lock} ${await workspaceIdOf(stuck)}`, async (waitedFor) => {
      for (const content of ['Lunch is at noon', 'Ben keeps bees']) await remember(stuck, content);
      await waitedFor();
      await remember(other, 'The lift is slow');
      await other.idle();
      expect((await stuck.ok.get('/status')).idle).toBe(false);
    });
    await eventually(async () =>
      expect(await stuck.ok.get('/status')).toMatchObject({ idle: true, failed: 0 }),
    );
  });
});

it('A6 lists only the granted scopes to a person who has more than a hundred', async () => {
  const owner = await newWorkspace();
  const va = await owner.addPerson('va');
  for (const slug of ['granted', 'other']) {
    await owner.addScope(slug);
    await remember(owner, `A note for ${slug}`, { scope: slug, quick: true });
  }
  await owner.grant('granted', va);
  await stack.sql(
    `with added as (
       insert into governance.scopes (id, workspace_id, slug, name, kind)
       select gen_random_uuid(), $1, 'client-' || n, 'Client ' || n, 'client' from generate_series(1, 120) n returning id)
     insert into governance.grants (scope_id, person_id, access) select id, $2, 'read' from added`,
    [await workspaceIdOf(owner), va.id],
  );
  expect((await va.all('/scopes')).length).toBeGreaterThan(120);
  expect(contents(await va.all('/memories'))).toEqual(['A note for granted']);
  expect(contents(await va.all('/memories?as_of=2999-01-01'))).toEqual(['A note for granted']);
  expect(await va.all('/conflicts')).toEqual([]);
});
