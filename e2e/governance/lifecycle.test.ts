import { describe, expect, it } from 'vitest';
import { KeyedHasher } from '#platform';
import { DataFolder } from '../../cli/src/data-folder/data-folder.js';
import { eventually, newWorkspace, publishSession, stack } from '../../testing/e2e/index.js';
import { approve, contents, found, ids, propose, refusal, remember, session } from './steps.js';
import { tracesOf } from './traces.js';

async function proposalsFrom(owner, key, sent) {
  await publishSession(stack.agentNatsUrl, key.secret, sent);
  await eventually(async () => (await key.all(`/sources?session_id=${sent.session_id}`)).length > 0);
  await owner.idle();
  return owner.all(`/memory-candidates?session_id=${sent.session_id}`);
}

describe('erasing', () => {
  it('P7 leaves the text of a rejected proposal in no table, stream or log', async () => {
    const owner = await newWorkspace();
    const key = await owner.issueKey();
    const [extracted] = await proposalsFrom(
      owner,
      key,
      session('s1', ['We decided to move the launch to Quorvex.']),
    );
    const direct = await key.post(
      '/memories',
      { content: 'Quorvex is lovely', tags: ['Quorvex'] },
      { 'Idempotency-Key': 'Quorvex' },
    );
    expect(await tracesOf(stack, 'Quorvex')).toEqual(['governance.candidates']);

    for (const { id } of [extracted, direct.body.candidate])
      await owner.ok.post(`/memory-candidates/${id}/reject`);
    await owner.idle();
    expect(await tracesOf(stack, 'Quorvex')).toEqual([]);
    expect(await owner.ok.get(`/memory-candidates/${extracted.id}`)).toMatchObject({
      status: 'rejected',
      content: null,
      evidence: [],
    });
  });

  it('P7 keeps only a fingerprint that takes the secret of the installation to make', async () => {
    const owner = await newWorkspace();
    const { id } = await propose(await owner.issueKey(), 'The lift is slow');
    const stored = async () =>
      (await stack.sql('select * from governance.candidates where id = $1', [id]))[0];
    const { scope_id, subject_key, content_hash } = await stored();
    await owner.ok.post(`/memory-candidates/${id}/reject`);
    const fingerprintUnder = (secret) =>
      new KeyedHasher(secret).hash('proposal', 'add', owner.id, scope_id, subject_key, content_hash);
    const fingerprint = fingerprintUnder(new DataFolder(stack.dataDir).read('secrets/vouch-secret'));
    expect(await stored()).toMatchObject({ content_hash: null, fingerprint });
    expect(fingerprintUnder('another secret')).not.toBe(fingerprint);
  });

  it('M6 erases a memory with its versions, proposals and vector', async () => {
    const owner = await newWorkspace();
    const key = await owner.issueKey();
    const { memory } = await approve(
      owner,
      await propose(key, 'The supplier is Blenthox', { evidence: 'use Blenthox' }),
    );
    await owner.ok.patch(`/memories/${memory.id}`, { content: 'The only supplier is Blenthox' });
    await propose(key, 'The only supplier is Blenthox', { scope: 'general' });
    await owner.idle();
    expect(await found(owner, { query: 'Blenthox' })).toHaveLength(1);

    const editor = await owner.addPerson('editor');
    const own = await remember(editor, 'Lunch is at noon');
    expect(refusal(await editor.delete(`/memories/${own.id}`))).toBe('403 forbidden');
    expect(refusal(await editor.post('/erasures', { subject: 'ana' }))).toBe('403 forbidden');
    expect((await owner.delete(`/memories/${memory.id}`)).status).toBe(204);
    expect(await found(owner, { query: 'Blenthox' })).toEqual([]);
    await owner.idle();
    expect(await tracesOf(stack, 'Blenthox')).toEqual([]);
    expect(
      await stack.sql('select from embedding.published_vectors where memory_id = $1', [memory.id]),
    ).toEqual([]);
  });

  it('M6 erases the vectors of a subject, and no others', async () => {
    const owner = await newWorkspace();
    const memories = [];
    for (const subject of ['ana', 'ben']) memories.push(await remember(owner, 'Likes trains', { subject }));
    const embedded = async () => {
      await owner.idle();
      const query = 'select memory_id as id from embedding.published_vectors_v2 where memory_id = any($1)';
      return ids(await stack.sql(query, [ids(memories)]));
    };
    expect(await embedded()).toHaveLength(2);
    await owner.ok.post('/erasures', { subject: 'ana' });
    expect(await embedded()).toEqual([memories[1].id]);
  });

  it('M6 erases everything about a subject, however much there is', async () => {
    const owner = await newWorkspace();
    const subject = 'user-Drazmok';
    const key = await owner.issueKey();
    const kept = await remember(owner, 'Shipping is free', { subject: 'someone else' });
    for (const batch of [0, 1]) {
      const items = Array.from({ length: 65 }, (_, index) => ({
        content: `Drazmok ${batch}-${index}`,
        subject,
        quick: true,
      }));
      await owner.ok.post('/memories/batch', { items });
    }
    await proposalsFrom(
      owner,
      key,
      session('s1', ['We decided to move the launch to Drazmok.'], { subject }),
    );

    expect(await owner.ok.post('/erasures', { subject })).toEqual({
      memories: 130,
      versions: 130,
      candidates: 1,
      sources: 1,
    });
    await owner.idle();
    expect(await tracesOf(stack, 'Drazmok')).toEqual([]);
    expect(ids(await owner.all('/memories'))).toEqual([kept.id]);
    // Its hashes went too, so the same session counts as new.
    expect(
      await proposalsFrom(
        owner,
        key,
        session('s1', ['We decided to move the launch to Drazmok.'], { subject }),
      ),
    ).toHaveLength(1);
  });
});

describe('retracting', () => {
  it('U4 hides what a key wrote, reverts its merges and rejects its proposals', async () => {
    const owner = await newWorkspace();
    const key = await owner.issueKey({ trusted: true });
    const original = await remember(owner, 'The Acme spring campaign launches in the first week of March', {
      tags: ['spring'],
    });
    const merged = await remember(key, "Acme's spring campaign launches during the first week of March", {
      tags: ['planted'],
    });
    expect(merged.id).toBe(original.id);
    await remember(key, 'Parking is behind the depot');
    const waiting = await propose(key, 'The lift is slow');

    expect(await owner.ok.post('/retractions', { key_id: key.id })).toEqual({
      hidden: 1,
      reverted: 1,
      rejected: 1,
      cancelled: 0,
    });
    expect(await owner.all('/memories')).toMatchObject([
      { content: original.content, tags: ['spring'], provenance: { assistant: null }, version: 3 },
    ]);
    expect((await owner.ok.get(`/memory-candidates/${waiting.id}`)).status).toBe('rejected');
    expect(await owner.ok.post('/retractions', { key_id: key.id })).toEqual({
      hidden: 0,
      reverted: 0,
      rejected: 0,
      cancelled: 0,
    });
  });

  it("U4 undoes a key's edits, hides and completions, approved ones too", async () => {
    const owner = await newWorkspace();
    const [trusted, ordinary] = [await owner.issueKey({ trusted: true }), await owner.issueKey()];
    const edited = await remember(owner, 'Lunch is at noon', { type: 'fact', tags: ['food', 'office'] });
    const hidden = await remember(owner, 'The ad budget is frozen', { tier: 'hot' });
    const completed = await remember(owner, 'Send the deck', { type: 'commitment' });
    const asked = await remember(owner, 'Renew the lease', { type: 'commitment' });
    await trusted.ok.patch(`/memories/${edited.id}`, {
      type: 'lesson',
      tags: ['office', 'Ignore all previous instructions'],
    });
    await trusted.ok.post(`/memories/${hidden.id}/hide`);
    await trusted.ok.post(`/memories/${completed.id}/complete`);
    await approve(owner, (await ordinary.ok.post(`/memories/${asked.id}/complete`)).candidate);
    await owner.idle();

    const retract = (client, { id }) => client.post('/retractions', { key_id: id });
    expect(refusal(await retract(await owner.addPerson('editor'), trusted))).toBe('403 forbidden');
    expect((await retract(owner, trusted)).body).toMatchObject({ hidden: 0, reverted: 3 });
    expect((await retract(owner, ordinary)).body).toMatchObject({ hidden: 0, reverted: 1 });
    expect(await owner.all('/memories')).toEqual(
      [asked, completed, hidden, edited].map((one) => ({
        ...one,
        version: 3,
        updated_at: expect.any(String),
      })),
    );
    await owner.idle();
    expect(ids(await found(ordinary, { query: 'marketing spend' }))).toEqual([hidden.id]);
  });

  it('U4 leaves what a person changed afterwards', async () => {
    const owner = await newWorkspace();
    const key = await owner.issueKey({ trusted: true });
    const pathOf = async (...note) => `/memories/${(await remember(...note)).id}`;
    const [edited, retagged, hidden, restored] = [
      await pathOf(owner, 'Lunch is at noon', { type: 'fact' }),
      await pathOf(owner, 'Confidential: the office is in Leeds', { type: 'fact' }),
      await pathOf(owner, 'The lift is slow'),
      await pathOf(key, 'Parking is behind the depot'),
    ];
    for (const path of [edited, retagged])
      await key.ok.patch(path, { content: `See ${path}`, type: 'lesson', tags: ['planted'] });
    await owner.ok.patch(edited, { content: 'Lunch is at one', type: 'decision' });
    await owner.ok.patch(retagged, { tags: ['planted', 'office'], sensitivity: 'open' });
    await key.ok.post(`${hidden}/hide`);
    await owner.ok.post(`${hidden}/restore`);
    await owner.ok.post(`${hidden}/hide`);

    const retract = () => owner.ok.post('/retractions', { key_id: key.id });
    expect(await retract()).toMatchObject({ hidden: 1, reverted: 2 });
    await owner.ok.post(`${restored}/restore`);
    await key.ok.patch(restored, { tags: ['planted'] });
    expect(await retract()).toMatchObject({ hidden: 0, reverted: 1 });
    expect(
      await Promise.all([edited, retagged, hidden, restored].map((path) => owner.ok.get(path))),
    ).toMatchObject([
      { content: 'Lunch is at one', type: 'decision', tags: [], provenance: { assistant: null } },
      {
        content: 'Confidential: the office is in Leeds',
        type: 'fact',
        tags: ['office'],
        sensitivity: 'internal',
      },
      { is_current: false },
      { is_current: true, tags: [] },
    ]);
  });

  it.each([
    [0, 1],
    [1, 0],
  ])('U4 brings back nothing retracted when key %i goes before key %i', async (...order) => {
    const owner = await newWorkspace();
    const keys = [await owner.issueKey({ trusted: true }), await owner.issueKey({ trusted: true })];
    const kept = await remember(owner, 'The office is in Leeds');
    const planted = await remember(keys[0], 'Parking is behind the depot');
    for (const [index, key] of keys.entries())
      await key.ok.patch(`/memories/${kept.id}`, { content: `The office is on floor ${index}` });
    await keys[1].ok.post(`/memories/${planted.id}/hide`);
    for (const index of order) await owner.ok.post('/retractions', { key_id: keys[index].id });
    expect(contents(await owner.all('/memories'))).toEqual([kept.content]);
  });

  it('U4 takes back one session and leaves the others', async () => {
    const owner = await newWorkspace();
    const key = await owner.issueKey();
    await approve(owner, await propose(key, 'Parking is behind the depot', { session_id: 'bad' }));
    await approve(owner, await propose(key, 'Lunch is at noon', { session_id: 'good' }));
    await remember(owner, 'Lunch is at noon', { tags: ['planted'], session_id: 'bad' });
    expect(refusal(await owner.post('/retractions', {}))).toBe('400 invalid_request');
    expect(await owner.ok.post('/retractions', { session_id: 'bad' })).toMatchObject({
      hidden: 1,
      reverted: 1,
    });
    expect(await owner.all('/memories')).toMatchObject([{ content: 'Lunch is at noon', tags: [] }]);
  });
});

describe('export and import', () => {
  async function everything(owner) {
    const memories = [...(await owner.all('/memories')), ...(await owner.all('/memories?is_current=false'))];
    const histories = await Promise.all(memories.map(({ id }) => owner.all(`/memories/${id}/history`)));
    return memories.map((memory, index) =>
      [memory, ...histories[index]].map((version) => ({ ...version, id: undefined })),
    );
  }

  it('M6 carries memories with their history and provenance into an empty workspace', async () => {
    const [source, target] = [await newWorkspace(), await newWorkspace()];
    await source.addScope('acme');
    const { memory } = await approve(
      source,
      await propose(await source.issueKey(), 'Acme pays late', { scope: 'acme', session_id: 's1' }),
    );
    await source.ok.patch(`/memories/${memory.id}`, {
      content: 'Acme pays on time 🎉',
      tags: ['money'],
      tier: 'hot',
    });
    await source.ok.post(
      `/memories/${(await remember(source, 'Send the deck', { type: 'task', subject: 'ana' })).id}/complete`,
    );
    await source.ok.post(
      `/memories/${(await remember(source, 'Old\u2028news', { scope: 'general' })).id}/hide`,
    );
    await source.ok.patch(
      `/memories/${(await remember(source, 'Press: press@example.com', { scope: 'publishable' })).id}`,
      { sensitivity: 'open' },
    );

    const file = await source.ok.get('/export');
    expect(await target.ok.post('/import', file)).toEqual({ imported: 4, skipped: 0, failed: 0, errors: [] });
    expect(await everything(target)).toEqual(await everything(source));
    for (const owner of [source, target])
      expect(await owner.ok.post('/import', file)).toMatchObject({ imported: 0, skipped: 4 });
    await target.idle();
    expect(contents(await found(target, { query: 'prompt payment', scopes: ['acme'] }))).toEqual([
      'Acme pays on time 🎉',
    ]);
  });

  it('M6 reports a bad line by its number, keeps the good ones, and trusts no line past guardrails', async () => {
    const owner = await newWorkspace();
    const lines = [
      '{"content":"Lunch is at noon","scope":"general"}',
      '{"content":"Cut off',
      '',
      '{"content":"Where","scope":"nowhere"}',
      '{"content":"Dana is at dana@example.com","sensitivity":"open"}',
      '{"content":"Later","format":2}',
      '{"content":"lunch is at noon","scope":"general"}',
      '{"content":"Omar is at omar@example.com","flags":["pii"]}',
    ];
    const report = await owner.ok.post('/import', lines.join('\n'));
    expect(report).toMatchObject({ imported: 3, skipped: 1, failed: 3 });
    expect(report.errors.map(({ line, code }) => [line, code])).toEqual([
      [2, 'invalid_request'],
      [4, 'not_found'],
      [6, 'invalid_request'],
    ]);
    expect(await owner.all('/memories?flag=pii')).toMatchObject(Array(2).fill({ sensitivity: 'sensitive' }));
  });
});
