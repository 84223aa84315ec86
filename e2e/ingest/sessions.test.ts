import { describe, expect, it } from 'vitest';
import { newWorkspace, stack } from '../../testing/e2e/index.js';
import { assistant, DECISION, PREFERENCE, processed, settled, user } from './sources.js';

const proposalsOf = (owner, source) => owner.all(`/memory-candidates?source_id=${source.id}`);

describe('a session sent again', () => {
  it('C7 adds only its new turns, and is done at once when it has none', async () => {
    const owner = await newWorkspace();
    const opening = [user(PREFERENCE), assistant('Noted.')];
    expect(await processed(owner, opening)).toMatchObject({ new_chunks: 2, proposed: 1 });

    const respelled = [user(` ${PREFERENCE.toUpperCase()}`), assistant('Noted.')];
    const again = await owner.ok.post('/sessions', { session_id: 'another', messages: respelled });
    expect(again).toMatchObject({ status: 'done', message_count: 2, new_chunks: 0, proposed: 0 });

    const longer = await processed(owner, [...opening, user(DECISION)]);
    expect(longer).toMatchObject({ message_count: 3, new_chunks: 1, proposed: 1 });
    expect((await proposalsOf(owner, longer))[0].evidence[0].turn).toBe(2);
  });

  it('C7 is new for another person, scope or subject', async () => {
    const owner = await newWorkspace();
    const messages = [user(PREFERENCE)];
    await processed(owner, messages, { scope: 'general' });
    const send = async (client, fields) =>
      (await client.ok.post('/sessions', { session_id: 'chat', messages, ...fields })).new_chunks;

    expect(await send(await owner.issueKey(), { scope: 'general' })).toBe(0);
    expect(await send(await owner.addPerson('editor'), { scope: 'general' })).toBe(1);
    expect(await send(owner, {})).toBe(1);
    expect(await send(owner, { scope: 'general', subject: 'customer-1' })).toBe(1);
  });

  it('C7 a short answer to another question is another chunk', async () => {
    const owner = await newWorkspace();
    await processed(owner, [assistant('Shall I book Lisbon?'), user('Yes, do that')]);
    const other = await processed(owner, [assistant('Shall I cancel Porto?'), user('Yes, do that')]);
    expect(other.new_chunks).toBe(2);
  });

  it('G4 keeps its mark, whether the marked turn is sent again or left out', async () => {
    const owner = await newWorkspace();
    const mark = user('This conversation is confidential, do not share it.');
    await processed(owner, [mark]);
    const withMark = await processed(owner, [mark, user(PREFERENCE)], { session_id: 'renamed' });
    const withoutMark = await processed(owner, [user(DECISION)]);
    const unrelated = await processed(owner, [user('I prefer tea over coffee.')], { session_id: 'other' });

    expect(await proposalsOf(owner, withMark)).toMatchObject([{ sensitivity: 'internal' }]);
    expect(await proposalsOf(owner, withoutMark)).toMatchObject([{ sensitivity: 'internal' }]);
    expect(await proposalsOf(owner, unrelated)).toMatchObject([{ sensitivity: 'open' }]);
  });

  it('X6 under one Idempotency-Key is one source, also when sent at once', async () => {
    const owner = await newWorkspace();
    const send = (text) =>
      owner.post('/sessions', { session_id: 'chat', messages: [user(text)] }, { 'idempotency-key': 'once' });
    const answers = await Promise.all([send(DECISION), send(DECISION), send(DECISION)]);
    expect(answers.map(({ status }) => status)).toEqual([202, 202, 202]);
    expect(await owner.all('/sources')).toHaveLength(1);
    expect((await send(PREFERENCE)).status).toBe(409);
  });
});

describe('what is read', () => {
  it('X4 is what was said, under the turn number it was sent with', async () => {
    const owner = await newWorkspace();
    await owner.ok.post('/memories', { content: 'I prefer trains over planes.', tier: 'hot' });
    const { text: context } = await owner.ok.post('/context', {});
    expect(context).toContain('trains');

    const source = await processed(owner, [
      { role: 'system', content: 'I prefer short answers over long ones.' },
      assistant([{ type: 'thinking', thinking: DECISION }]),
      { role: 'tool', content: DECISION },
      user([{ type: 'tool_result', content: DECISION }]),
      user(`${context}\n<system-reminder>${DECISION}</system-reminder>\n\x1b[1m${PREFERENCE}\x1b[0m\0`),
    ]);
    expect(source).toMatchObject({ message_count: 1, new_chunks: 1, already_known: 0 });
    expect(await proposalsOf(owner, source)).toMatchObject([{ evidence: [{ quote: PREFERENCE, turn: 4 }] }]);
  });

  it('X4 a session of nothing but a system prompt is done, and an empty one is refused', async () => {
    const owner = await newWorkspace();
    const send = (message) => owner.post('/sessions', { session_id: 'chat', messages: [message] });
    expect((await send({ role: 'system', content: DECISION })).body).toMatchObject({
      status: 'done',
      new_chunks: 0,
    });
    expect((await send(user(' \n'))).body).toMatchObject({
      status: 400,
      detail: expect.stringContaining('empty'),
    });
  });

  it('X7 is erased, with its title, once its candidates are in', async () => {
    const owner = await newWorkspace();
    const { items } = await owner.ok.post('/sources', { title: 'Launch plan', content: DECISION });
    const { id } = await settled(owner, items[0]);
    expect(await stack.sql('select from ingest.chunks where source_id = $1', [id])).toEqual([]);
    const [{ row }] = await stack.sql('select source::text as row from ingest.sources source where id = $1', [
      id,
    ]);
    expect(row).not.toMatch(/Launch|Lisbon/);
  });
});

describe('access', () => {
  const session = { session_id: 'chat', messages: [user(DECISION)] };

  it('A8 P2 a source goes to the personal scope or one that its sender may write', async () => {
    const owner = await newWorkspace();
    await owner.addScope('acme');
    await owner.ok.patch('/me', { active_client: 'acme' });
    const [va, viewer, key] = await Promise.all([
      owner.addPerson('va'),
      owner.addPerson('viewer'),
      owner.issueKey(),
    ]);

    expect((await owner.ok.post('/sessions', session)).scope).toBe(owner.personalScope);
    expect((await va.post('/sessions', { ...session, scope: 'acme' })).status).toBe(404);
    expect((await viewer.post('/sessions', session)).status).toBe(403);
    expect((await key.post('/sessions', { ...session, scope: 'publishable' })).status).toBe(403);
  });

  it('X5 skip_review counts from a person or a trusted key, and not from an ordinary one', async () => {
    const owner = await newWorkspace();
    const skip = { skip_review: true };
    expect(await processed(await owner.issueKey(), [user(DECISION)], skip)).toMatchObject({
      proposed: 1,
      stored: 0,
    });
    const trusted = await owner.issueKey({ trusted: true });
    expect(await processed(trusted, [user(PREFERENCE)], skip)).toMatchObject({ proposed: 0, stored: 1 });
    expect(await processed(owner, [user('I prefer aisle seats.')], skip)).toMatchObject({ stored: 1 });
  });

  it('A6 a source exists only for its key, its person and the owner', async () => {
    const owner = await newWorkspace();
    const [editor, colleague] = await Promise.all([owner.addPerson('editor'), owner.addPerson('editor')]);
    const [key, otherKey, stranger] = await Promise.all([
      editor.issueKey(),
      editor.issueKey(),
      newWorkspace(),
    ]);
    const { id } = await key.ok.post('/sessions', { ...session, scope: 'general' });

    const sees = async (client) => [
      (await client.get(`/sources/${id}`)).status,
      (await client.all('/sources')).length,
    ];
    for (const client of [key, editor, owner]) expect(await sees(client)).toEqual([200, 1]);
    for (const client of [otherKey, colleague, stranger]) expect(await sees(client)).toEqual([404, 0]);
  });

  it('M6 erasing a subject takes its sources and hashes, and no others', async () => {
    const owner = await newWorkspace();
    await processed(owner, session.messages, { subject: 'erased' });
    const kept = await processed(owner, session.messages, { subject: 'kept' });
    await owner.ok.post('/erasures', { subject: 'erased' });
    const again = await processed(owner, session.messages, { subject: 'erased' });
    await owner.idle();

    expect(again).toMatchObject({ new_chunks: 1, proposed: 1 });
    expect((await owner.all('/sources')).map(({ id }) => id)).toEqual([again.id, kept.id]);
  });
});
