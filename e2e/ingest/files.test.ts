import { describe, expect, it } from 'vitest';
import { docx, inflatingPdf, pdf, scannedPdf, wordParagraph } from '../../testing/fixtures/ingest/files.js';
import { chatGptConversation, MEETINGS } from '../../testing/fixtures/ingest/samples.js';
import { eventually, newWorkspace } from '../../testing/e2e/index.js';
import { DECISION, PREFERENCE, processed, settled, upload, user } from './sources.js';

/** Readable text of exactly this length that is cheap to extract from: an assistant's turns yield nothing. */
const prose = (length) => `${'The lease runs for another year. '.repeat(length / 30).slice(0, length - 1)}.`;
const answer = (length) => ({ role: 'assistant', content: prose(length) });

describe('files', () => {
  it('C7 one meeting in two formats and encodings is read once', async () => {
    const owner = await newWorkspace();
    const first = await upload(
      owner,
      Buffer.from(`\ufeff${MEETINGS['Teams WebVTT']}`, 'utf16le'),
      'call.txt',
    );
    expect(first.status).toBe(202);
    const read = { kind: 'transcript', speakers: ['Zoë Brandt', 'Raj Patel'], message_count: 2 };
    expect(await settled(owner, first.body.items[0])).toMatchObject({ ...read, new_chunks: 2 });
    expect((await upload(owner, MEETINGS.Otter, 'call.vtt')).body.items).toMatchObject([
      { ...read, new_chunks: 0 },
    ]);
  });

  it('X1 G4 a PDF and a Word file are extracted, under the mark in a title or page header', async () => {
    const owner = await newWorkspace();
    const answers = await Promise.all([
      upload(owner, pdf([DECISION]), 'plan.pdf', { title: 'CONFIDENTIAL: launch plan' }),
      upload(
        owner,
        docx(wordParagraph('We decided to hire two designers in Porto.'), 'CONFIDENTIAL'),
        'plan.docx',
      ),
    ]);
    for (const { body } of answers)
      expect(await settled(owner, body.items[0])).toMatchObject({ kind: 'document' });
    expect(await owner.all('/memory-candidates')).toMatchObject([
      { sensitivity: 'internal' },
      { sensitivity: 'internal' },
    ]);
    await owner.idle();
    const flagged = (await owner.all('/audit?action=guardrail.flagged')).map((entry) => entry.target_id);
    expect(flagged).toEqual(expect.arrayContaining(answers.map(({ body }) => body.items[0].id)));
  });

  it('G4 a transcript keeps the mark above it when it is sent again without', async () => {
    const owner = await newWorkspace();
    const send = async (content) => settled(owner, (await owner.ok.post('/sources', { content })).items[0]);
    await send(`CONFIDENTIAL\n\n${MEETINGS['Name: text']}`);
    const longer = await send(`${MEETINGS['Name: text']}Raj Patel: ${DECISION}`);
    expect(await owner.all(`/memory-candidates?source_id=${longer.id}`)).toMatchObject([
      { sensitivity: 'internal' },
    ]);
  });

  it('G2 an export gives a source for each conversation, and a failed one for one that is too long', async () => {
    const owner = await newWorkspace();
    const chats = [PREFERENCE, prose(150_001), DECISION].map((text, index) =>
      chatGptConversation(text, `chat-${index}`),
    );
    const { body } = await upload(owner, JSON.stringify(chats), 'conversations.json');
    expect(body.items).toMatchObject([
      { session_id: 'chat-0', new_chunks: 2, error: null },
      { session_id: 'chat-1', status: 'failed', error: expect.stringContaining('150,000') },
      { session_id: 'chat-2', new_chunks: 2, error: null },
    ]);

    const page = await owner.ok.get('/sources?limit=2');
    const rest = await owner.ok.get(`/sources?limit=2&cursor=${page.next_cursor}`);
    expect([...page.items, ...rest.items].map((one) => one.session_id)).toEqual([
      'chat-2',
      'chat-1',
      'chat-0',
    ]);
    expect(await owner.all('/sources?status=failed')).toMatchObject([{ session_id: 'chat-1' }]);
  });
});

describe('refusals', () => {
  it('G2 U1 name the cause and the limit, leave no source, and are logged', async () => {
    const owner = await newWorkspace();
    const send = (content, kind) => owner.post('/sources', { content, kind });
    const chats = Array.from({ length: 501 }, (_, index) => chatGptConversation('Hi', `chat-${index}`));
    const cases = [
      [send(JSON.stringify(chats), 'transcript'), 413, 'the limit is 500'],
      [send(prose(50_001), 'document'), 413, '50,000'],
      [send('Ann: The same line again.\n'.repeat(80_000), 'transcript'), 413, '150,000'],
      [send(' \n ', 'document'), 400, 'empty'],
      [send('@#$%^&*~ @#$%^&*~ @#$%^&*~', 'document'), 422, 'random keystrokes'],
      [send('[{"role": "user", "content": "Hi', 'transcript'), 422, 'not valid JSON'],
      [upload(owner, scannedPdf(), 'scan.pdf'), 422, 'scan'],
      [upload(owner, docx(wordParagraph('Hi')).subarray(0, 90), 'cut.docx'), 422, 'damaged'],
    ];
    for (const [sent, status, cause] of cases)
      expect((await sent).body).toMatchObject({ status, detail: expect.stringContaining(cause) });
    expect(await owner.all('/sources')).toEqual([]);
    await eventually(async () =>
      expect(await owner.all('/audit?action=guardrail.refused')).toHaveLength(cases.length),
    );
  });

  it('G2 stop a PDF that outgrows its budget, and the service goes on', async () => {
    const owner = await newWorkspace();
    const [heavy, session] = await Promise.all([
      upload(owner, inflatingPdf(), 'heavy.pdf'),
      processed(owner, [user(DECISION)]),
    ]);
    expect(heavy.body).toMatchObject({ status: 413, detail: expect.stringContaining('512 MB') });
    expect(session.proposed).toBe(1);
  });

  it('G2 count only new text that was said', async () => {
    const owner = await newWorkspace();
    const atLimit = [{ role: 'tool', content: prose(200_000) }, answer(100_000), answer(50_000)];
    const tooLong = await owner.post('/sessions', { session_id: 'chat', messages: [...atLimit, user('?')] });
    expect(tooLong.status).toBe(413);
    await processed(owner, atLimit);
    expect(await processed(owner, [...atLimit, user(DECISION)])).toMatchObject({
      new_chunks: 1,
      proposed: 1,
    });
  });
});
