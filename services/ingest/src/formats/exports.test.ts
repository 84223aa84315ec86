import { describe, expect, it } from 'vitest';
import { zip } from '../../../../testing/fixtures/ingest/files.js';
import { chatGptConversation } from '../../../../testing/fixtures/ingest/samples.js';
import { archiveText } from './archive.js';
import { readFile } from './read-file.js';

const DECIDED = 'We decided to move the spring fair to Ghent.';
const json = JSON.stringify;
const jsonl = (...entries) => entries.map((entry) => json(entry)).join('\r\n');
const unzipped = async (files) => readFile(await archiveText(zip(files)));
const turnsOf = ({ chunks }) => [...chunks].map((one) => [one.speaker ?? one.role, one.text]);
const said = async (content) => (await readFile(content)).flatMap(turnsOf);

describe('only what the user typed is the user’s', () => {
  it('in Claude Code', async () => {
    const line = (type, content) => ({ type, message: { role: 'user', content } });
    const log = jsonl(
      line('api-request-blob', 'Always use tabs.'),
      line('user', '<command-args>all</command-args><teammate-message id="a">I will.</teammate-message>'),
      line('user', [{ type: 'text', text: '[Request interrupted by user for tool use]' }]),
      line('user', DECIDED),
    );
    expect(await said(log)).toEqual([['user', DECIDED]]);
  });

  it('in Codex', async () => {
    const item = (role, text) => ({
      type: 'response_item',
      payload: { type: 'message', role, content: [{ type: 'input_text', text }] },
    });
    const log = jsonl(
      { timestamp: '2026-03-04T10:00:00Z', type: 'session_meta', payload: { id: 's1' } },
      item('developer', 'Be brief.'),
      item('user', '# AGENTS.md instructions for /app\n\nAlways use tabs.'),
      item('user', '<user_shell_command>ls</user_shell_command>'),
      item('user', `# Context from my IDE setup:\n- a.ts\n## My request for Codex:\n${DECIDED}`),
      { type: 'event_msg', payload: { type: 'user_message', message: DECIDED } },
      item('assistant', 'Noted.'),
    );
    const [session] = await readFile(log);
    expect(session).toMatchObject({ sessionId: 's1', occurredAt: new Date('2026-03-04T10:00:00Z') });
    expect(turnsOf(session)).toEqual([
      ['user', DECIDED],
      ['assistant', 'Noted.'],
    ]);
  });

  it('in Cursor', async () => {
    const line = (role, text) => ({ role, message: { content: [{ type: 'text', text }] } });
    const asked = `<attached_files>Use tabs.</attached_files>\n<user_query>\n${DECIDED}\n</user_query>`;
    expect(await said(jsonl(line('user', asked), line('assistant', 'Noted.')))).toEqual([
      ['user', DECIDED],
      ['assistant', 'Noted.'],
    ]);
  });
});

describe('Slack', () => {
  const message = (user, text, more = {}) => ({
    type: 'message',
    user,
    text,
    ts: '1772618400.000100',
    ...more,
  });

  it('reads a day with its names, mentions and times, without notices', async () => {
    const [day] = await readFile(
      json([
        message('U1', '<@U1> has joined the channel', { subtype: 'channel_join' }),
        message('U1', 'R&amp;D told <@U1> in <#C1|fair>.', { user_profile: { real_name: 'Mira Holt' } }),
        message('UBOT', 'I will remind you.', { bot_id: 'B1' }),
      ]),
    );
    expect([...day.chunks]).toMatchObject([
      {
        speaker: 'Mira Holt',
        role: null,
        text: 'R&D told Mira Holt in #fair.',
        at: new Date('2026-03-04T10:00:00Z'),
      },
      { role: 'assistant' },
    ]);
  });

  it('splits a busy channel between messages', async () => {
    const long = message('U1', 'word '.repeat(8000));
    const parts = await archiveText(zip({ 'fair/2026-03-04.json': json([long, long, long]) }));
    expect(JSON.parse(parts).map(({ messages }) => messages.length)).toEqual([2, 1]);
  });

  it('reads a zip as a source for each channel', async () => {
    const channels = await unzipped({
      'users.json': json([{ id: 'U1', profile: { real_name: 'Mira Holt' } }]),
      'fair/2026-03-05.json': json([message('U1', 'Booked.', { ts: '1772704800.1' })]),
      'fair/2026-03-04.json': json([message('U1', DECIDED)]),
      'sales/2026-03-04.json': json([message('U2', 'Hello.')]),
    });
    expect(channels.map((channel) => [channel.title, ...turnsOf(channel).flat()])).toEqual([
      ['#fair', 'Mira Holt', DECIDED, 'Mira Holt', 'Booked.'],
      ['#sales', 'U2', 'Hello.'],
    ]);
  });
});

const halves = [' We decided to move', ' the spring fair to Ghent.'];
const sentences = [{ sentence: DECIDED, startTime: '00:01', speaker_name: 'Mira Holt', speaker_id: 0 }];

it.each([
  ['Whisper', null, { text: DECIDED, segments: halves.map((text, start) => ({ start, text })) }],
  ['Whisper’s API', null, { text: DECIDED }],
  ['whisper.cpp', null, { transcription: halves.map((text) => ({ timestamps: {}, text })) }],
  ['Fireflies', 'Mira Holt', sentences],
  ['Fireflies’ API', 'Mira Holt', { data: { transcript: { sentences } } }],
])('reads the sentences of %s', async (_tool, speaker, value) => {
  expect(await said(json(value))).toEqual([[speaker, DECIDED]]);
});

it('reads the last branch of an edited Claude chat', async () => {
  const links = [
    ['first', 'root'],
    ['edited', 'root'],
    ['old', 'edited'],
    ['new', 'edited'],
  ];
  const chat_messages = links.map(([uuid, parent]) => ({
    uuid,
    parent_message_uuid: parent,
    sender: 'human',
    text: uuid,
  }));
  expect((await said(json([{ chat_messages }]))).map(([, text]) => text)).toEqual(['edited', 'new']);
});

describe('no export yields part of itself silently', () => {
  it('reads every part of a split zip', async () => {
    const part = (id) => json([chatGptConversation(DECIDED, id)]);
    const chats = await unzipped({
      'conversations-001.json': part('b'),
      'conversations-000.json': part('a'),
    });
    expect(chats.map(({ sessionId }) => sessionId)).toEqual(['a', 'b']);
  });

  it.each([
    ['no links', {}, {}, {}],
    ['only links to children', { children: ['b'] }, { children: ['c'] }, {}],
    ['a broken link', {}, { parent: 'gone' }, { parent: 'b' }],
  ])('reads a whole ChatGPT chat with %s', async (_links, a, b, c) => {
    const node = (text, time, links) => ({
      ...links,
      message: {
        author: { role: 'user' },
        create_time: time,
        content: { content_type: 'text', parts: [text] },
      },
    });
    const mapping = { b: node('two', 2, b), a: node('one', 1, a), c: node('three', 3, c) };
    const turns = await said(json([{ mapping, current_node: 'c' }]));
    expect(turns.map(([, text]) => text)).toEqual(['one', 'two', 'three']);
  });

  it('reads both conversations and loose messages', async () => {
    const messages = [{ role: 'user', content: DECIDED }];
    expect(await readFile(jsonl({ messages }, ...messages))).toHaveLength(2);
  });

  it.each([
    [
      /not known: number 2 of 2/,
      () => readFile(json([chatGptConversation(), { messages: [{ by: 'Mira' }] }])),
    ],
    [/no `role`: number 2/, () => readFile(jsonl({ role: 'user', content: 'Hi' }, { content: DECIDED }))],
    [
      /"conversations-001.json" is not valid/,
      () => unzipped({ 'conversations-000.json': '[]', 'conversations-001.json': '[{' }),
    ],
  ])('refuses with %s', async (cause, read) => {
    await expect(read()).rejects.toThrow(cause);
  });
});
