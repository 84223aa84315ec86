import { describe, expect, it } from 'vitest';
import { eventually, newWorkspace } from '../../testing/e2e/index.js';
import { approve, contents, found, ids, propose, refusal, remember } from './steps.js';

const general = { scope: 'general', type: 'fact' };
const task = { scope: 'general', type: 'commitment' };
const CURRENT = { is_current: true, valid_until: null, superseded_by: null };
const FEES = ['$4,000', '$6,000', '$7,500'].map((fee) => `The retainer is ${fee} a month`);

const read = (client, { id }) => client.ok.get(`/memories/${id}`);
const timeline = (client, { id }) => client.all(`/memories/${id}/timeline`);
const actionsOn = async (owner, { id }) =>
  (await owner.all(`/audit?target_id=${id}`)).map(({ action }) => action);

/** Each writer in turn states the next fee, a month later, and supersedes the last. */
async function changeFees(...writers) {
  const chain = [];
  for (const [index, writer] of writers.entries()) {
    const fields = { occurred_at: `2026-0${index + 1}-01`, supersedes: ids(chain.slice(-1)) };
    chain.push(await remember(writer, FEES[index], { ...general, ...fields }));
  }
  return chain;
}

describe('superseding', () => {
  it('T2 ends the old memory at the time of the new one, links them and opens no conflict', async () => {
    const owner = await newWorkspace();
    const chain = await changeFees(owner, await owner.issueKey({ trusted: true }), owner);
    const [first, second, third] = chain;
    for (const memory of chain)
      expect(await timeline(owner, memory)).toMatchObject([
        { is_current: false, valid_until: second.occurred_at, supersedes: [], superseded_by: second.id },
        {
          is_current: false,
          valid_until: third.occurred_at,
          supersedes: [first.id],
          superseded_by: third.id,
        },
        { ...CURRENT, supersedes: [second.id] },
      ]);
    const page = await owner.ok.get(`/memories/${first.id}/timeline?limit=2`);
    expect(
      ids((await owner.ok.get(`/memories/${first.id}/timeline?cursor=${page.next_cursor}`)).items),
    ).toEqual([third.id]);
    await owner.idle();
    expect(ids(await found(owner, { query: 'retainer' }))).toEqual([third.id]);
    expect(await owner.all('/conflicts')).toEqual([]);
    expect(await actionsOn(owner, first)).toContain('memory.superseded');

    await owner.ok.post(`/memories/${second.id}/hide`);
    expect(await read(owner, second)).toMatchObject({ valid_until: null, superseded_by: null });
    expect(ids(await timeline(owner, first))).toEqual([first.id, third.id]);
  });

  it("T2 ends nothing for an ordinary key's note, until an approval names it", async () => {
    const owner = await newWorkspace();
    const [old] = await changeFees(owner);
    const key = await owner.issueKey();
    const { candidate } = await key.ok.post('/memories', {
      content: FEES[1],
      ...general,
      supersedes: [old.id],
    });
    expect(await read(owner, old)).toMatchObject(CURRENT);
    const { memory } = await approve(owner, candidate, { supersedes: [old.id] });
    expect(await read(owner, old)).toMatchObject({
      superseded_by: memory.id,
      valid_until: memory.occurred_at,
    });
  });

  it('T2 C6 never merges a write into the memory that it ends', async () => {
    const owner = await newWorkspace();
    const [old] = await changeFees(owner);
    expect(
      await owner.ok.post('/memories', { content: FEES[0], ...general, supersedes: [old.id] }),
    ).toMatchObject({
      status: 'created',
      memory: { supersedes: [old.id] },
    });
  });

  it('T2 A6 shows no link to an unreadable memory, and refuses to end one', async () => {
    const owner = await newWorkspace();
    const va = await owner.addPerson('va');
    const [old, hidden] = await changeFees(owner, owner);
    await owner.ok.patch(`/memories/${hidden.id}`, { sensitivity: 'internal' });
    expect(await timeline(va, old)).toMatchObject([{ id: old.id, superseded_by: null }]);
    expect(refusal(await va.post('/memories', { content: FEES[2], supersedes: [hidden.id] }))).toBe(
      '404 not_found',
    );
    expect(await va.all('/memories')).toEqual([]);
  });

  it('T2 R7 leaves the outranked side out of a handoff, and ends the side that is not kept', async () => {
    const owner = await newWorkspace();
    const [old, fresh] = [await remember(owner, FEES[0], general), await remember(owner, FEES[1], general)];
    await owner.idle();
    const handoff = await owner.ok.get('/scopes/general/handoff');
    expect(handoff).toMatchObject({ withheld: 1, outranked: 1 });
    expect(ids(handoff.sections.flatMap(({ items }) => items))).toEqual([fresh.id]);
    const [conflict] = await owner.all('/conflicts');
    await owner.ok.post(`/conflicts/${conflict.id}/resolve`, { keep: [fresh.id] });
    expect(await read(owner, old)).toMatchObject({ superseded_by: fresh.id, valid_until: fresh.occurred_at });
  });

  it('T2 M6 carries links through export and import, and closes the gap that erasure leaves', async () => {
    const [source, target] = [await newWorkspace(), await newWorkspace()];
    await changeFees(source, source, source);
    await target.ok.post('/import', await source.ok.get('/export'));
    const chain = await timeline(target, (await target.all('/memories'))[0]);
    expect(contents(chain)).toEqual(FEES);
    const [first, second, third] = chain;
    await target.ok.delete(`/memories/${second.id}`);
    expect(await read(target, first)).toMatchObject({
      superseded_by: third.id,
      valid_until: second.occurred_at,
    });
    await target.ok.delete(`/memories/${third.id}`);
    expect(await read(target, first)).toMatchObject({ is_current: false, superseded_by: null });
    expect(await target.ok.get('/export')).not.toContain(third.id);
  });

  it('T2 M6 imports a memory that 0.1.0 superseded as hidden, with no link', async () => {
    const owner = await newWorkspace();
    const line = {
      format: 1,
      content: FEES[0],
      is_current: false,
      change: 'hidden',
      history: [{ content: FEES[0] }],
    };
    await owner.ok.post('/import', JSON.stringify(line));
    expect(await owner.all('/memories?is_current=false')).toMatchObject([
      { valid_until: null, superseded_by: null, due_at: null, expires_at: null },
    ]);
  });

  it('C6 keeps a change of tense as a memory of its own', async () => {
    const owner = await newWorkspace();
    await remember(owner, 'Brindle paid the invoice', general);
    await owner.idle();
    await remember(owner, 'Brindle will pay the invoice', general);
    expect(await owner.all('/memories')).toHaveLength(2);
  });
});

describe('reopening', () => {
  it("T5 reopens what a retracted key superseded, and hides that key's whole chain", async () => {
    const owner = await newWorkspace();
    const key = await owner.issueKey({ trusted: true });
    const [first, second] = await changeFees(owner, key, key);
    expect(await owner.ok.post('/retractions', { key_id: key.id })).toMatchObject({ hidden: 2, reverted: 1 });
    expect(await read(owner, first)).toMatchObject(CURRENT);
    expect(await read(owner, second)).toMatchObject({ is_current: false, valid_until: null, supersedes: [] });
    await owner.idle();
    expect(ids(await found(owner, { query: 'retainer' }))).toEqual([first.id]);
    expect(await actionsOn(owner, first)).toContain('memory.reopened');
  });

  it('T5 reopens an imported memory when the session of its successor is retracted', async () => {
    const [source, target] = [await newWorkspace(), await newWorkspace()];
    await remember(source, FEES[1], {
      ...general,
      session_id: 'bad',
      supersedes: ids(await changeFees(source)),
    });
    await target.ok.post('/import', await source.ok.get('/export'));
    await target.ok.post('/retractions', { session_id: 'bad' });
    expect(contents(await target.all('/memories'))).toEqual([FEES[0]]);
  });

  it('T5 reopens at its own sensitivity what a retracted session replaced with a confidential note', async () => {
    const owner = await newWorkspace();
    const [memory] = await changeFees(owner);
    const fields = { ...general, session_id: 'bad', supersedes: [memory.id] };
    expect((await remember(owner, `Confidential: ${FEES[1]}`, fields)).sensitivity).toBe('internal');
    await owner.ok.post('/retractions', { session_id: 'bad' });
    expect(await owner.all('/memories')).toMatchObject([{ id: memory.id, sensitivity: 'open', ...CURRENT }]);
  });

  it('T5 restores the sensitivity that a retracted key raised', async () => {
    const owner = await newWorkspace();
    const key = await owner.issueKey({ trusted: true });
    const [memory] = await changeFees(owner);
    const raised = await key.ok.patch(`/memories/${memory.id}`, { content: `Confidential: ${FEES[0]}` });
    expect(raised.sensitivity).toBe('internal');
    await owner.ok.post('/retractions', { key_id: key.id });
    expect(await read(owner, memory)).toMatchObject({ content: FEES[0], sensitivity: 'open', flags: [] });
  });

  it('T5 reopens a superseded memory that a person restores', async () => {
    const owner = await newWorkspace();
    const [old, fresh] = await changeFees(owner, owner);
    expect((await owner.ok.post(`/memories/${old.id}/restore`)).memory).toMatchObject(CURRENT);
    expect((await read(owner, fresh)).supersedes).toEqual([]);
  });
});

describe('due dates and expiry', () => {
  it('T6 takes a due date from the wording or the writer, and briefs overdue commitments first', async () => {
    const owner = await newWorkspace();
    const worded = { ...task, quick: true, occurred_at: '2024-03-05' };
    const late = await remember(owner, 'Jonas will send the media plan by Friday', worded);
    const ahead = await remember(owner, 'Renew the lease by Friday', { ...task, due_at: '2999-01-01' });
    expect([late.due_at, ahead.due_at]).toEqual(['2024-03-08T23:59:59.999Z', '2999-01-01T00:00:00.000Z']);
    expect((await owner.ok.get('/scopes/general/brief')).markdown).toMatch(
      /media plan.*overdue, was due 2024-03-08\)\n.*lease.*; due 2999-01-01\)/,
    );
    expect(ids(await owner.all('/memories?due_before=2025-01-01'))).toEqual([late.id]);

    const dueAfter = async ({ id }, edit) => (await owner.ok.patch(`/memories/${id}`, edit)).due_at;
    expect(await dueAfter(late, { content: 'Jonas will send it by 20 March' })).toMatch(/^2024-03-20/);
    expect(await dueAfter(ahead, { content: 'Renew the lease by Monday' })).toBe(ahead.due_at);
    expect(await dueAfter(ahead, { due_at: null })).toBeNull();
    await owner.ok.post(`/memories/${late.id}/complete`);
    expect(await owner.all('/memories?due_before=2025-01-01')).toEqual([]);
  });

  it("T6 gives a proposal a due date that follows the reviewer's wording", async () => {
    const owner = await newWorkspace();
    const candidate = await propose(await owner.issueKey(), 'Mira will send the deck by 3 May 2031', task);
    expect(candidate.due_at).toMatch(/^2031-05-03/);
    const { memory } = await approve(owner, candidate, { content: 'Mira will send the deck by 9 May 2031' });
    expect(memory.due_at).toMatch(/^2031-05-09/);
  });

  it('T7 leaves an expired memory out of every recall, and keeps it in history', async () => {
    const owner = await newWorkspace();
    const text = 'Jonas will send the media plan';
    const memory = await remember(owner, text, { ...task, expires_at: '2999-01-01' });
    await owner.idle();
    expect(ids(await found(owner, { query: 'media plan' }))).toEqual([memory.id]);
    await owner.ok.patch(`/memories/${memory.id}`, { expires_at: new Date().toISOString() });
    expect(await found(owner, { query: 'media plan' })).toEqual([]);
    for (const kind of ['brief', 'handoff'])
      expect((await owner.ok.get(`/scopes/general/${kind}`)).markdown).not.toContain(text);
    expect(await owner.ok.post('/commitments/complete', { query: 'media plan' })).toEqual({
      status: 'no_match',
    });
    expect(await owner.all(`/memories/${memory.id}/history`)).toHaveLength(2);
    expect((await remember(owner, text, task)).id).not.toBe(memory.id);
  });

  it('T7 lets a conflict lapse when one side expires', async () => {
    const owner = await newWorkspace();
    await remember(owner, FEES[0], general);
    const { id } = await remember(owner, FEES[1], general);
    await owner.idle();
    await owner.ok.patch(`/memories/${id}`, { expires_at: new Date(Date.now() + 2000).toISOString() });
    expect(await owner.all('/conflicts')).toHaveLength(1);
    await eventually(async () => expect(await owner.all('/conflicts')).toEqual([]));
  });
});
