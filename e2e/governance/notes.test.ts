import { describe, expect, it } from 'vitest';
import { newWorkspace } from '../../testing/e2e/index.js';
import { approve, contents, found, ids, propose, refusal, remember } from './steps.js';

const WORDING = 'The Acme spring campaign launches in the first week of March';
const REWORDING = "Acme's spring campaign launches during the first week of March";

describe('remembering', () => {
  it('C1 C2 classifies a note with confidence 1, unless the type is given', async () => {
    const owner = await newWorkspace();
    expect(await remember(owner, 'We decided to move the launch to the autumn')).toMatchObject({
      type: 'decision',
      confidence: 1,
      tier: 'warm',
    });
    expect(await remember(owner, 'The printer is on floor two', { type: 'task' })).toMatchObject({
      type: 'commitment',
      confidence: 1,
    });
    expect(refusal(await owner.post('/memories', { content: 'Anything', type: 'rumour' }))).toBe(
      '400 invalid_request',
    );
  });

  it('C3 finds a quick note by its words as soon as the call returns', async () => {
    const owner = await newWorkspace();
    const note = await remember(owner, 'We decided on the Zanzibar supplier', { quick: true });
    expect(note).toMatchObject({ type: 'fact', confidence: 0.8 });
    expect(ids(await found(owner, { query: 'zanzibar' }))).toEqual([note.id]);
    const key = await owner.issueKey({ trusted: true });
    const keys = await remember(key, 'The Mombasa depot is full', { quick: true });
    expect(ids(await found(key, { query: 'mombasa' }))).toEqual([keys.id]);
  });

  it('C4 is steered by wording, and explicit fields win', async () => {
    const owner = await newWorkspace();
    const text = 'Store as a decision: the ad spend is capped at $5,000. Tag this as budget';
    const content = 'the ad spend is capped at $5,000.';
    expect(await remember(owner, text)).toMatchObject({ content, type: 'decision', tags: ['budget'] });
    expect(await remember(owner, text, { scope: 'general', type: 'fact', tags: ['ads'] })).toMatchObject({
      content,
      type: 'fact',
      tags: ['ads'],
    });
    expect(await remember(owner, 'Remember: Dana prefers short emails')).toMatchObject({
      content: 'Dana prefers short emails',
      type: 'preference',
    });
    expect(await remember(owner, 'Quick note: the kettle is broken')).toMatchObject({
      content: 'the kettle is broken',
      confidence: 0.8,
    });
  });

  it('answers a batch item by item, in order', async () => {
    const owner = await newWorkspace();
    const items = [
      { content: 'Parking is behind the depot' },
      { content: 7 },
      { content: 'x '.repeat(6000) },
      { content: 'parking is behind the depot' },
      { content: 'Elsewhere', scope: 'nowhere' },
    ];
    const answers = (await owner.ok.post('/memories/batch', { items })).items;
    expect(answers.map((answer) => answer.code ?? answer.status)).toEqual([
      'created',
      'invalid_request',
      'too_large',
      'duplicate',
      'not_found',
    ]);
    expect(await owner.all('/memories')).toHaveLength(1);
  });

  it('does a write once for an Idempotency-Key, and refuses that key for another request', async () => {
    const owner = await newWorkspace();
    const send = (content) => owner.post('/memories', { content }, { 'Idempotency-Key': 'once' });
    const answers = await Promise.all([send('Bins go out on Tuesday'), send('Bins go out on Tuesday')]);
    expect(answers.map(({ status }) => status)).toEqual([201, 201]);
    await owner.ok.post(`/memories/${answers[0].body.memory.id}/hide`);
    expect((await send('Bins go out on Tuesday')).body.memory.id).toBe(answers[1].body.memory.id);
    expect(refusal(await send('Bins go out on Friday'))).toBe('409 conflict');
    expect(await owner.all('/memories')).toEqual([]);
  });
});

describe('the same text again', () => {
  it('C5 makes no second memory and keeps the first, whatever the case, spacing or Unicode form', async () => {
    const owner = await newWorkspace();
    const forms = ['The café opens at nine', 'THE  CAFE\u0301 OPENS\nAT NINE ', 'the ｃafé opens at nine'];
    const answers = await Promise.all(
      [...forms, ...forms].map((content, index) => owner.post('/memories', { content, quick: index > 3 })),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 200, 200, 200, 201]);
    expect(await owner.all('/memories')).toMatchObject([{ is_current: true, version: 1 }]);
  });

  it('C5 C6 is caught on every write path, and as a conflict where an edit or a restore leads to it', async () => {
    const owner = await newWorkspace();
    const [key, trusted] = [await owner.issueKey(), await owner.issueKey({ trusted: true })];
    const content = 'Bins go out on Tuesday';
    const hidden = await remember(owner, content);
    await owner.ok.post(`/memories/${hidden.id}/hide`);
    const { id } = await remember(owner, content);
    await remember(trusted, content);
    await owner.ok.post('/memories/batch', { items: [{ content }] });
    await owner.ok.post('/import', JSON.stringify({ content }));
    await approve(owner, await propose(key, content));
    await approve(owner, await propose(key, 'They go out weekly'), { content });
    expect(await owner.all('/memories')).toMatchObject([{ id, version: 1 }]);

    const edited = await remember(owner, 'The lift is slow');
    await owner.ok.patch(`/memories/${edited.id}`, { content });
    await owner.ok.post(`/memories/${hidden.id}/restore`);
    await owner.idle();
    expect(await owner.all('/conflicts')).toMatchObject(Array(3).fill({ kind: 'duplicate' }));
  });

  it('C5 counts only current, uncompleted memories of the same scope and subject', async () => {
    const owner = await newWorkspace();
    const store = (fields) =>
      owner.ok.post('/memories', { content: 'Send the weekly report', type: 'task', ...fields });
    await owner.ok.post(`/memories/${(await store()).memory.id}/complete`);
    const second = await store();
    await owner.ok.post(`/memories/${second.memory.id}/hide`);
    const answers = [
      second,
      await store(),
      await store({ scope: 'general' }),
      await store({ subject: 'ana' }),
      await store(),
    ];
    expect(answers.map(({ status }) => status)).toEqual([
      'created',
      'created',
      'created',
      'created',
      'duplicate',
    ]);
  });
});

describe('a near-duplicate', () => {
  it('C6 updates the memory, keeps the earlier wording with its provenance, and unites tags', async () => {
    const owner = await newWorkspace();
    const key = await owner.issueKey({ trusted: true });
    const first = await remember(key, WORDING, { tags: ['spring'], session_id: 'one' });
    const { status, body } = await owner.post('/memories', { content: REWORDING, tags: ['launch'] });
    expect([status, body.status]).toEqual([200, 'updated']);
    expect(body.memory).toMatchObject({
      id: first.id,
      content: REWORDING,
      tags: ['spring', 'launch'],
      version: 2,
    });
    expect(await owner.all(`/memories/${first.id}/history`)).toMatchObject([
      { content: WORDING, provenance: { assistant: { id: key.id }, session_id: 'one' } },
      { content: REWORDING, change: 'merged', provenance: { assistant: null, session_id: null } },
    ]);
  });

  it('C6 is not one when a number, date, name or negation changed', async () => {
    const owner = await newWorkspace();
    const notes = [
      'Dana approved 40 hours for March',
      'Dana approved 60 hours for March',
      'Dana approved 40 hours for April',
      'Omar approved 40 hours for March',
      'Dana has not approved 40 hours for March',
    ];
    for (const note of notes) await remember(owner, note);
    expect(contents(await owner.all('/memories')).reverse()).toEqual(notes);
  });

  it('C6 is offered as a conflict where it may not merge: a quick note, or over a higher standing', async () => {
    const owner = await newWorkspace();
    const va = await owner.addPerson('va');
    await remember(owner, WORDING, { scope: 'general' });
    await remember(owner, WORDING);
    expect((await va.ok.post('/memories', { content: REWORDING, scope: 'general' })).status).toBe('created');
    expect((await owner.ok.post('/memories', { content: REWORDING, quick: true })).status).toBe('created');
    await owner.idle();
    expect((await owner.all('/conflicts')).map(({ kind }) => kind)).toEqual(['duplicate', 'duplicate']);
  });

  it('C6 merges into no memory that is hidden, completed or about another subject', async () => {
    const owner = await newWorkspace();
    const task = (subject) => ({ type: 'task', subject });
    for (const action of ['hide', 'complete'])
      await owner.ok.post(`/memories/${(await remember(owner, WORDING, task(action))).id}/${action}`);
    await remember(owner, WORDING, task('open'));
    await owner.idle();
    const statuses = [];
    for (const subject of ['hide', 'complete', 'another', 'open'])
      statuses.push((await owner.ok.post('/memories', { content: REWORDING, ...task(subject) })).status);
    expect(statuses).toEqual(['created', 'created', 'created', 'updated']);
  });

  it('C5 C6 makes a new memory beside one that the writer cannot read, and tells nothing of that one', async () => {
    const owner = await newWorkspace();
    const key = await owner.issueKey({ trusted: true, max_sensitivity: 'open' });
    for (const content of [WORDING, REWORDING]) {
      const fields = { scope: 'general', subject: content === WORDING ? 'same' : 'near' };
      const { id } = await remember(owner, WORDING, fields);
      const secret = await owner.ok.patch(`/memories/${id}`, { sensitivity: 'sensitive' });
      await owner.idle();
      const answer = await key.ok.post('/memories', { content, ...fields });
      expect(answer.status).toBe('created');
      expect(JSON.stringify(answer)).not.toContain(id);
      expect(await owner.ok.get(`/memories/${id}`)).toMatchObject({
        content: WORDING,
        version: secret.version,
      });
    }
  });

  it('C6 does not merge across sensitivities', async () => {
    const owner = await newWorkspace();
    await owner.ok.patch(`/memories/${(await remember(owner, WORDING)).id}`, { sensitivity: 'internal' });
    expect((await owner.ok.post('/memories', { content: REWORDING })).status).toBe('created');
  });
});
