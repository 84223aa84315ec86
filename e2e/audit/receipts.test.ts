import { describe, expect, it } from 'vitest';
import { newWorkspace, stack } from '../../testing/e2e/index.js';

async function storeNote(content = 'The Pellam launch is on 9 May') {
  const owner = await newWorkspace();
  const { memory } = await owner.ok.post('/memories', { content, scope: 'general', type: 'decision' });
  const recalls = `/memories/${memory.id}/recalls`;
  const receipts = () => owner.idle().then(() => owner.all(recalls));
  return { owner, memory, recalls, receipts };
}

const query = 'Pellam launch';

describe('receipts', () => {
  it('U3 say who was told which version, in which session and by which route', async () => {
    const { owner, memory, recalls, receipts } = await storeNote();
    const editor = await owner.addPerson('editor');
    const key = await editor.issueKey({ name: 'Planner' });
    await key.ok.post('/search', { query, session_id: 'chat-1' });
    await owner.ok.patch(`/memories/${memory.id}`, { content: 'The Pellam launch is on 16 May' });
    await key.ok.post('/context', { query, session_id: 'chat-2' });
    await owner.ok.get('/scopes/general/brief');
    await key.ok.post('/search', { query, types: ['lesson'] });
    // Those who were told keep their names after they have left.
    await owner.ok.delete(`/people/${editor.id}`);

    const told = { person: { id: editor.id, name: editor.name }, assistant: { id: key.id, name: 'Planner' } };
    const all = await receipts();
    expect(all).toMatchObject([
      { via: 'brief', version: 2, session_id: null, person: { id: owner.id }, assistant: null },
      { via: 'context', version: 2, session_id: 'chat-2', ...told },
      { via: 'search', version: 1, session_id: 'chat-1', ...told },
    ]);
    const first = await owner.ok.get(`${recalls}?limit=2`);
    expect(await owner.ok.get(`${recalls}?cursor=${first.next_cursor}`)).toEqual({
      items: [all[2]],
      next_cursor: null,
    });
    expect(await owner.all('/audit?action=recall.served')).toEqual([]);
  });

  it('U3 are left by a handoff, a campaign history and finding a commitment too', async () => {
    const { owner, memory, receipts } = await storeNote();
    const retype = (type) => owner.ok.patch(`/memories/${memory.id}`, { type });
    await owner.ok.get('/scopes/general/handoff');
    await retype('campaign_outcome');
    await owner.ok.get('/scopes/general/campaign-history');
    await retype('commitment');
    await owner.ok.post('/commitments/complete', { query });
    expect((await receipts()).map(({ via }) => via).sort()).toEqual([
      'campaign_history',
      'commitment',
      'handoff',
    ]);
  });

  it('U3 are shown to people who can read the memory, and to no key', async () => {
    const { owner, memory, recalls } = await storeNote();
    const [viewer, key, stranger] = await Promise.all([
      owner.addPerson('viewer'),
      owner.issueKey({ trusted: true }),
      newWorkspace(),
    ]);
    const statuses = () =>
      Promise.all([viewer, key, stranger].map(async (client) => (await client.get(recalls)).status));
    expect(await statuses()).toEqual([200, 403, 404]);
    await owner.ok.patch(`/memories/${memory.id}`, { sensitivity: 'internal' });
    expect(await statuses()).toEqual([404, 403, 404]);
  });

  it('U3 are kept for 90 days', async () => {
    const { owner, memory, receipts } = await storeNote();
    await owner.ok.post('/search', { query });
    await owner.idle();
    const age = (days) =>
      stack.sql('update audit.receipts set at = now() - make_interval(days => $2) where memory_id = $1', [
        memory.id,
        days,
      ]);
    await age(89);
    expect(await receipts()).toHaveLength(1);
    await age(91);
    expect(await receipts()).toEqual([]);
  });
});
