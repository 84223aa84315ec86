import { describe, expect, it } from 'vitest';
import { eventually, newWorkspace, stack } from '../../testing/e2e/index.js';
import { holding, workspaceIdOf } from './locks.js';
import { contents, refusal, remember, session } from './steps.js';

/** The answer to a batch that was let in before `withdraw` committed, and whose turn came after it. */
async function overtaken(owner, writer, items, withdraw, waitsForRecord = true) {
  await owner.idle();
  const answers = await holding(await workspaceIdOf(owner), async (waitedFor) => {
    const withdrawing = waitsForRecord && withdraw();
    if (waitsForRecord) await waitedFor();
    // The refusal of the empty note is logged once the batch has been let in and checked.
    const writing = writer.post('/memories/batch', { items: [...items, { content: ' ' }] });
    await eventually(async () => (await owner.all('/audit?action=guardrail.refused')).length > 0);
    if (!waitsForRecord) await withdraw();
    return [writing, withdrawing];
  });
  return (await Promise.all(answers))[0];
}

const note = (fields = {}) => ({ content: 'Parking is behind the depot', scope: 'general', ...fields });

describe('a write in flight', () => {
  it.each([
    ['revoked', '401 unauthenticated', (owner, key) => owner.ok.delete(`/keys/${key.id}`)],
    ['retracted', '409 conflict', (owner, key) => owner.ok.post('/retractions', { key_id: key.id })],
    [
      'left with a viewer',
      '409 conflict',
      (owner, _key, { id }) => owner.ok.patch(`/people/${id}`, { role: 'viewer' }),
    ],
  ])('A10 stops when its key is %s', async (what, expected, withdraw) => {
    const owner = await newWorkspace();
    const editor = await owner.addPerson('editor');
    const key = await owner.issueKey({ trusted: true, person_id: editor.id });
    const answer = await overtaken(
      owner,
      key,
      [note()],
      () => withdraw(owner, key, editor),
      what === 'retracted',
    );
    expect(refusal(answer)).toBe(expected);
    expect(await owner.all('/memories')).toEqual([]);
  });

  it.each([true, false])(
    'A10 M6 loses only the items about an erased subject (trusted: %s)',
    async (trusted) => {
      const owner = await newWorkspace();
      const key = await owner.issueKey({ trusted });
      const items = [note({ subject: 'ana' }), note({ subject: 'ben' })];
      const { body } = await overtaken(owner, key, items, () =>
        owner.ok.post('/erasures', { subject: 'ana' }),
      );
      expect(body.items[0]).toMatchObject({ code: 'conflict', detail: expect.stringContaining('erased') });
      expect(await owner.all(trusted ? '/memories' : '/memory-candidates')).toMatchObject([
        { subject: 'ben' },
      ]);
      expect((await key.post('/memories', items[0])).status).toBeLessThan(300);
    },
  );

  it('A10 U4 loses only the items of a retracted session', async () => {
    const owner = await newWorkspace();
    const key = await owner.issueKey({ trusted: true });
    await remember(key, 'The lift is slow', { session_id: 'bad' });
    const items = [note({ session_id: 'bad' }), note({ content: 'Lunch is at noon', session_id: 'good' })];
    await overtaken(owner, key, items, () =>
      owner.ok.post('/retractions', { key_id: key.id, session_id: 'bad' }),
    );
    expect(contents(await owner.all('/memories'))).toEqual(['Lunch is at noon']);
  });

  it.each([
    ['its subject is erased', '409 conflict', (owner) => owner.ok.post('/erasures', { subject: 'ana' })],
    ['its key is revoked', '401 unauthenticated', (owner, key) => owner.ok.delete(`/keys/${key.id}`)],
  ])('A10 accepts no session once %s', async (_what, expected, withdraw) => {
    const owner = await newWorkspace();
    const key = await owner.issueKey();
    const [sending] = await holding(`sources of ${await workspaceIdOf(owner)}`, async (waitedFor) => {
      const answer = key.post('/sessions', session('s1', ['I am allergic to nuts.'], { subject: 'ana' }));
      await waitedFor();
      await withdraw(owner, key);
      return [answer];
    });
    expect(refusal(await sending)).toBe(expected);
    expect(await owner.all('/sources')).toEqual([]);
  });
});

it('A4 leaves to the owner what a source yields once its key has expired', async () => {
  const owner = await newWorkspace();
  const editor = await owner.addPerson('editor');
  const key = await owner.issueKey({ trusted: true, person_id: editor.id });
  const sent = session('s1', ['I am allergic to nuts.'], { scope: 'general', skip_review: true });
  await holding(await workspaceIdOf(owner), async (waitedFor) => {
    await key.ok.post('/sessions', sent);
    await waitedFor();
    // The filing goes by the time at which its transaction began.
    await stack.sql(`update governance.keys set expires_at = now() - interval '1 hour' where id = $1`, [
      key.id,
    ]);
  });
  await owner.idle();
  expect(await owner.all('/memories')).toEqual([]);
  expect(await owner.all('/memory-candidates')).toMatchObject([{ person: { id: owner.id } }]);
});
