import { describe, expect, it } from 'vitest';
import { newWorkspace } from '../../testing/e2e/index.js';
import { approve, contents, propose, refusal, remember } from './steps.js';

const PARKING = 'Parking is behind the depot';
const chat = { session_id: 'chat-1', scope: 'general' };

describe('retracting a session', () => {
  it("U4 takes one sender's session and leaves the others of that id", async () => {
    const owner = await newWorkspace();
    const [one, other] = [await owner.issueKey({ name: 'One' }), await owner.issueKey({ name: 'Other' })];
    const editor = await owner.addPerson('editor');
    await approve(owner, await propose(one, PARKING, chat));
    await propose(one, 'The lift is slow', chat);
    await propose(one, 'Invoices go out monthly', { session_id: 'chat-2' });
    await approve(owner, await propose(other, 'Lunch is at noon', chat));
    await propose(other, 'The office is in Leeds', chat);
    await remember(editor, 'The printer needs toner', chat);
    const retract = (fields) => owner.post('/retractions', { session_id: 'chat-1', ...fields });

    const unclear = await retract({});
    expect(refusal(unclear)).toBe('409 conflict');
    for (const { id } of [one, other, editor]) expect(unclear.body.detail).toContain(id);
    expect((await retract({ key_id: one.id })).body).toMatchObject({ hidden: 1, rejected: 1 });
    expect((await retract({ key_id: one.id })).body).toMatchObject({ hidden: 0, rejected: 0 });
    expect((await retract({ person_id: editor.id })).body).toMatchObject({ hidden: 1, rejected: 0 });
    expect(contents(await owner.all('/memories'))).toEqual(['Lunch is at noon']);
    expect(contents(await owner.all('/memory-candidates'))).toEqual([
      'The office is in Leeds',
      'Invoices go out monthly',
    ]);

    const elsewhere = await newWorkspace();
    expect(
      [
        await retract({ session_id: 'chat-l' }),
        await retract({ session_id: 'chat-2', key_id: other.id }),
        await retract({ person_id: owner.id }),
        await elsewhere.post('/retractions', { session_id: 'chat-1' }),
        await retract({ key_id: one.id, person_id: editor.id }),
        await owner.post('/retractions', { person_id: editor.id }),
      ].map(refusal),
    ).toEqual([...Array(4).fill('404 not_found'), ...Array(2).fill('400 invalid_request')]);
  });

  it("U4 counts what others approved from a person's session as that person's", async () => {
    const owner = await newWorkspace();
    const editor = await owner.addPerson('editor');
    await approve(owner, await propose(editor, PARKING, chat));
    await remember(owner, 'Lunch is at noon', chat);
    await owner.ok.post('/retractions', { session_id: 'chat-1', person_id: editor.id });
    expect(contents(await owner.all('/memories'))).toEqual(['Lunch is at noon']);
  });
});

describe('retracting what someone else also said', () => {
  it('U4 C5 keeps a memory that a person repeated, as theirs', async () => {
    const owner = await newWorkspace();
    const editor = await owner.addPerson('editor');
    const key = await owner.issueKey({ trusted: true });
    const { id } = await remember(key, PARKING, { scope: 'general', tags: ['planted', 'cars'] });
    const again = await editor.ok.post('/memories', { content: PARKING, scope: 'general', tags: ['cars'] });
    expect(again).toMatchObject({ status: 'duplicate', memory: { id, version: 1 } });
    await key.ok.patch(`/memories/${id}`, { content: 'Parking is forbidden' });

    expect(await owner.ok.post('/retractions', { key_id: key.id })).toMatchObject({ hidden: 0, reverted: 1 });
    expect(await owner.all('/memories')).toMatchObject([
      { id, content: PARKING, tags: ['cars'], author: { id: editor.id }, provenance: { assistant: null } },
    ]);
  });

  it.each([
    [0, 1],
    [1, 0],
  ])('U4 hides what two keys said only once both are retracted, %i before %i', async (first, second) => {
    const owner = await newWorkspace();
    const keys = [await owner.issueKey({ trusted: true }), await owner.issueKey({ trusted: true })];
    for (const key of [...keys, keys[0]]) await remember(key, PARKING);
    await owner.ok.post('/retractions', { key_id: keys[first].id });
    expect(await owner.all('/memories')).toMatchObject([
      { provenance: { assistant: { id: keys[second].id } } },
    ]);
    expect(await owner.ok.post('/retractions', { key_id: keys[second].id })).toMatchObject({ hidden: 1 });
  });

  it("U4 brings back a person's memory that gave way to the key's duplicate", async () => {
    const owner = await newWorkspace();
    const key = await owner.issueKey({ trusted: true });
    const own = await remember(owner, 'The Acme spring campaign launches in the first week of March');
    await owner.idle();
    const copy = await remember(key, "Acme's spring campaign launches during the first week of March", {
      quick: true,
    });
    await owner.idle();
    const [conflict] = await owner.all('/conflicts');
    expect(conflict.kind).toBe('duplicate');
    await owner.ok.post(`/conflicts/${conflict.id}/resolve`, { keep: [copy.id] });
    await owner.ok.post('/retractions', { key_id: key.id });
    expect(contents(await owner.all('/memories'))).toEqual([own.content]);
  });
});
