import { describe, expect, it } from 'vitest';
import { eventually, newWorkspace, stack } from '../../testing/e2e/index.js';
import { approve, contents, ids, propose, refusal, remember, session } from './steps.js';
import { tracesOf } from './traces.js';

const rent = (amount) => `The office rent is $${amount} a month.`;
const TEAM = { scope: 'general' };

async function team() {
  const owner = await newWorkspace();
  const editor = await owner.addPerson('editor');
  return { owner, editor, key: await editor.issueKey() };
}

async function judged(reviewer, { id }) {
  await reviewer.idle();
  return reviewer.ok.get(`/memory-candidates/${id}`);
}

const replacedBy = async (reviewer, candidate) =>
  (await judged(reviewer, candidate)).replaces.map(({ memory_id }) => memory_id);

async function handIn(key, line, fields = TEAM) {
  const { id } = await key.ok.post('/sessions', session(line, [line], fields));
  await key.idle();
  return key.ok.get(`/sources/${id}`);
}

describe('a proposal that changes a fact', () => {
  it('T1 names it before review, made directly or extracted, and is not already known', async () => {
    const { owner, editor, key } = await team();
    const old = await remember(owner, rent('3,000'), TEAM);
    await remember(owner, 'The office opens at nine.', TEAM);
    await owner.idle();
    await propose(key, rent('3,400'), TEAM);
    expect(await handIn(key, rent('3,500'))).toMatchObject({ proposed: 1, already_known: 0 });

    const change = { replaces: [{ memory_id: old.id, content: old.content }], already_known: [] };
    expect(await editor.all('/memory-candidates')).toMatchObject([change, change]);
    expect(await replacedBy(editor, await propose(key, 'The office has a bike shed.', TEAM))).toEqual([]);
  });

  it('T1 follows the memory as it is hidden, restored and edited', async () => {
    const { owner, editor, key } = await team();
    const old = await remember(owner, rent('3,000'), TEAM);
    const change = await propose(key, rent('3,400'), TEAM);
    expect(await replacedBy(editor, change)).toEqual([old.id]);

    await owner.ok.post(`/memories/${old.id}/hide`);
    expect(await replacedBy(editor, change)).toEqual([]);
    await owner.ok.post(`/memories/${old.id}/restore`);
    expect(await replacedBy(editor, change)).toEqual([old.id]);
    await owner.ok.patch(`/memories/${old.id}`, { content: 'The office has a bike shed.' });
    expect(await replacedBy(editor, change)).toEqual([]);
    await owner.ok.patch(`/memories/${old.id}`, { content: rent('3,100') });
    expect((await judged(editor, change)).replaces).toMatchObject([{ content: rent('3,100') }]);
  });

  it('T1 shows the first of two on one fact once that is approved, also deep in a long inbox', async () => {
    const { owner, editor, key } = await team();
    const old = await remember(owner, rent('3,000'), TEAM);
    const [first, second] = [
      await propose(key, rent('3,400'), TEAM),
      await propose(key, rent('3,600'), TEAM),
    ];
    for (const batch of ['a', 'b']) {
      const items = Array.from({ length: 55 }, (_, index) => ({
        content: `Filler ${batch}${index}`,
        quick: true,
      }));
      await (await editor.issueKey()).ok.post('/memories/batch', { items });
    }
    expect(await replacedBy(editor, second)).toEqual([old.id]);
    const { memory } = await approve(editor, first, { supersedes: [old.id] });
    expect(await replacedBy(editor, second)).toEqual([memory.id]);
  });

  it.each([
    ['3,000', 1],
    ['3,400', 0],
  ])(
    'T1 lets only the later turn of a source replace the other, with $%s approved first',
    async (first, count) => {
      const { editor, key } = await team();
      // So far apart that the first is not read as corrected.
      const smallTalk = Array.from({ length: 80 }, (_, turn) => `Okay, thanks${'!'.repeat(turn % 3)}`);
      await key.ok.post(
        '/sessions',
        session('two rents', [rent('3,000'), ...smallTalk, rent('3,400')], TEAM),
      );
      await key.idle();
      const inbox = await editor.all('/memory-candidates');
      const isFirst = ({ content }) => content.includes(first);
      await approve(editor, inbox.find(isFirst));
      expect(
        await replacedBy(
          editor,
          inbox.find((one) => !isFirst(one)),
        ),
      ).toHaveLength(count);
    },
  );

  it("T1 A8 A9 never replaces another client's or another end user's memory", async () => {
    const owner = await newWorkspace();
    await owner.addScope('acme');
    await owner.addScope('brindle');
    const own = await remember(owner, rent('3,000'), { scope: 'acme', subject: 'ana' });
    await remember(owner, rent('3,100'), { scope: 'acme', subject: 'bo' });
    await remember(owner, rent('3,200'), { scope: 'brindle' });
    const key = await owner.issueKey();
    const ofAna = await propose(key, rent('3,400'), { scope: 'acme', subject: 'ana' });
    expect(await replacedBy(owner, ofAna)).toEqual([own.id]);
    expect(await replacedBy(owner, await propose(key, rent('3,400'), { scope: 'acme' }))).toEqual([]);
  });

  it("T1 P4 A6 names only what both the assistant's person and the viewer can read", async () => {
    const { owner, editor, key } = await team();
    const va = await owner.addPerson('va');
    await owner.addScope('acme');
    await owner.grant('acme', va);
    await owner.grant('acme', editor);
    const old = await remember(owner, rent('3,000'), { scope: 'acme' });
    const ofEditor = await propose(key, rent('3,400'), { scope: 'acme' });
    const ofVa = await propose(await va.issueKey(), rent('3,500'), { scope: 'acme' });
    expect([await replacedBy(va, ofEditor), await replacedBy(owner, ofVa)]).toEqual([[old.id], [old.id]]);

    await owner.ok.patch(`/memories/${old.id}`, { sensitivity: 'internal' });
    expect([await replacedBy(va, ofEditor), await replacedBy(owner, ofVa)]).toEqual([[], []]);
    expect(await replacedBy(owner, ofEditor)).toEqual([old.id]);
  });

  it('T1 P7 M6 leaves nothing behind when it is rejected or the memory is erased', async () => {
    const { owner, editor, key } = await team();
    const old = await remember(owner, 'The Vorlath rent is $3,000 a month.', TEAM);
    const declined = await propose(key, 'The Vorlath rent is $3,400 a month.', TEAM);
    expect(await replacedBy(editor, declined)).toEqual([old.id]);
    const { candidate } = await editor.ok.post(`/memory-candidates/${declined.id}/reject`);
    expect(candidate.replaces).toEqual([]);
    expect(await stack.sql('select from governance.verdicts where memory_id = $1', [old.id])).toEqual([]);
    await owner.ok.delete(`/memories/${old.id}`);
    await owner.idle();
    expect(await tracesOf(stack, 'Vorlath')).toEqual([]);
  });

  it('T1 is judged although release 0.1.0 made it', async () => {
    const { owner, editor, key } = await team();
    const old = await remember(owner, rent('3,000'), TEAM);
    const change = await judged(editor, await propose(key, rent('3,400'), TEAM));
    await stack.sql('delete from governance.verdicts where candidate_id = $1', [change.id]);
    await stack.sql('update governance.candidates set awaits_catch_up = default where id = $1', [change.id]);
    await eventually(async () => expect(await replacedBy(editor, change)).toEqual([old.id]));
  });
});

describe('superseding on approval', () => {
  it('T3 tells where the old memory is, so that the new one can go to the same readers', async () => {
    const { owner, editor, key } = await team();
    const old = await remember(owner, rent('3,000'), TEAM);
    const change = await judged(editor, await propose(key, rent('3,400')));
    const { id, content, occurred_at } = old;
    expect(change.scope).not.toBe('general');
    expect(change.replaces).toEqual([
      { memory_id: id, content, scope: 'general', subject: null, sensitivity: 'open', occurred_at },
    ]);

    const { memory } = await approve(editor, change, { scope: change.replaces[0].scope, supersedes: [id] });
    await owner.idle();
    expect(await owner.all('/memories?scope=general')).toMatchObject([{ id: memory.id, supersedes: [id] }]);
    expect(await owner.all('/conflicts')).toEqual([]);
  });

  it('T3 shows that a proposal about one end user would end a rule for everyone', async () => {
    const { owner, editor, key } = await team();
    const rule = await remember(owner, 'Refunds are paid within 14 days.', TEAM);
    const change = await propose(key, 'Refunds are paid within 30 days.', { ...TEAM, subject: 'ana' });
    expect(await judged(editor, change)).toMatchObject({
      subject: 'ana',
      replaces: [{ memory_id: rule.id, subject: null }],
    });
  });

  it('T3 refuses to end a memory that the reviewer may only read, and changes nothing', async () => {
    const { owner, editor, key } = await team();
    await owner.addScope('acme');
    await owner.grant('acme', editor, 'read');
    const old = await remember(owner, rent('3,000'), { scope: 'acme' });
    const change = await propose(key, rent('3,400'));
    expect(await replacedBy(editor, change)).toEqual([old.id]);
    const answer = await editor.post(`/memory-candidates/${change.id}/approve`, { supersedes: [old.id] });
    expect(refusal(answer)).toBe('403 forbidden');
    expect(await editor.all('/memories')).toEqual([old]);
    expect(ids(await editor.all('/memory-candidates'))).toEqual([change.id]);
  });

  it('T1 M3 ends nothing unasked, and opens a conflict instead', async () => {
    const { owner, editor, key } = await team();
    const old = await remember(owner, rent('3,000'), TEAM);
    const { memory } = await approve(editor, await judged(editor, await propose(key, rent('3,400'), TEAM)));
    await owner.idle();
    expect(await owner.all('/conflicts')).toMatchObject([{ memory_ids: [old.id, memory.id] }]);
  });
});

describe('a proposal that repeats a fact', () => {
  it('P4 is already known once the fact is stored, and no longer when it changes another', async () => {
    const { owner, editor, key } = await team();
    const repeat = await propose(key, 'Acme pays its invoices within 30 days.', TEAM);
    const known = await remember(owner, 'Acme pays invoices within 30 days.', TEAM);
    expect(await judged(editor, repeat)).toMatchObject({
      already_known: [{ memory_id: known.id }],
      replaces: [],
    });
    const stale = await remember(owner, 'Acme pays invoices within 60 days.', TEAM);
    expect(await judged(editor, repeat)).toMatchObject({
      already_known: [],
      replaces: [{ memory_id: stale.id }],
    });
  });

  it('P4 X5 is neither already known nor dropped once the memory has expired', async () => {
    const { owner, editor, key } = await team();
    await remember(owner, rent('3,000'), { ...TEAM, expires_at: '2020-01-01' });
    await owner.idle();
    expect(await handIn(key, rent('3,000'))).toMatchObject({ proposed: 1, already_known: 0 });
    expect(await editor.all('/memory-candidates')).toMatchObject([{ already_known: [] }]);
  });

  it('P4 is not already known for resembling a memory', async () => {
    const { owner, editor, key } = await team();
    await remember(owner, 'Revenue in 2023 was $2 million.', TEAM);
    await owner.idle();
    const other = await propose(key, 'Revenue in 2024 was $3 million.', TEAM);
    expect((await judged(editor, other)).already_known).toEqual([]);
  });
});

describe('a source that says a commitment is done', () => {
  const DONE = 'I sent the media plan to Acme this morning.';
  const promise = (owner, fields = TEAM) =>
    remember(owner, 'Priya will send the media plan to Acme.', { type: 'commitment', ...fields });
  const completions = async (reviewer) =>
    (await reviewer.all('/memory-candidates')).filter(({ action }) => action === 'complete');

  it('X10 proposes completing it, with its evidence', async () => {
    const { owner, editor, key } = await team();
    const commitment = await promise(owner);
    await remember(owner, 'Priya will book the venue for Acme.', { type: 'commitment', ...TEAM });
    await owner.idle();
    const source = await handIn(key, DONE);
    const proposed = await completions(editor);
    expect(proposed).toMatchObject([
      { target_memory_id: commitment.id, source_id: source.id, evidence: [{ quote: DONE }] },
    ]);
    expect((await editor.all('/memory-candidates')).flatMap(({ replaces }) => replaces)).toEqual([]);
    expect((await owner.ok.get(`/memories/${commitment.id}`)).completed_at).toBeNull();
    expect((await approve(editor, proposed[0])).memory).toMatchObject({
      id: commitment.id,
      completed_at: expect.any(String),
    });
  });

  it('X10 P3 keeps a personal chat from the other writers of the scope', async () => {
    const { owner, editor, key } = await team();
    const commitment = await promise(owner);
    await owner.idle();
    await handIn(key, DONE, {});
    expect(contents(await completions(editor))).toEqual([commitment.content]);
    expect(await (await owner.addPerson('editor')).all('/memory-candidates')).toEqual([]);
  });

  it('X10 only proposes it, even where review is skipped', async () => {
    const owner = await newWorkspace();
    const commitment = await promise(owner);
    await owner.idle();
    expect(await handIn(owner, DONE, { ...TEAM, skip_review: true })).toMatchObject({
      proposed: 1,
      stored: 1,
    });
    expect(await completions(owner)).toMatchObject([{ target_memory_id: commitment.id }]);
  });
});
