// One short conversation, written in every text format.
export const FIRST = 'Let’s open the café in Zürich – the lease is €900.';
export const SECOND = 'One question: who signs it?';

const json = (value: unknown) => JSON.stringify(value, null, 2);

const chatGptNode = (parent: string | null, role: string, text: string, more = {}) => ({
  parent,
  message: { author: { role }, content: { content_type: 'text', parts: [text] }, ...more },
});

export const chatGptConversation = (first = FIRST, id = 'chat-1') => ({
  id,
  title: 'The lease',
  create_time: 1_772_442_000.5,
  current_node: 'answer',
  mapping: {
    root: { parent: null, message: null },
    prompt: chatGptNode('root', 'system', 'You are helpful.'),
    asked: chatGptNode('prompt', 'user', first),
    call: chatGptNode('asked', 'assistant', 'search("leases")', { recipient: 'web' }),
    result: chatGptNode('call', 'tool', 'Ten results.'),
    answer: chatGptNode('result', 'assistant', SECOND),
    retried: chatGptNode('asked', 'assistant', 'An answer that was regenerated.'),
  },
});

const claudeCodeLine = (type: string, content: unknown, more = {}) =>
  JSON.stringify({ type, sessionId: 'run-7', message: { role: type, content }, ...more });

export const MEETINGS = {
  'Zoom WebVTT': `WEBVTT\n\n1\n00:00:01.000 --> 00:00:04.000\nZoë Brandt: ${FIRST}\n\n2\n00:00:04.000 --> 00:00:06.000\nRaj Patel: ${SECOND}\n`,
  'Teams WebVTT': `WEBVTT\n\nNOTE made by Teams\n\n7f3a/12-0\n00:01.000 --> 00:04.000 align:start\n<v Zoë Brandt>${FIRST}</v>\n\n7f3a/13-0\n00:04.000 --> 00:06.000\n<v Raj Patel>${SECOND}</v>\n`,
  SRT: `1\n00:00:01,000 --> 00:00:04,000\nZoë Brandt: <i>${FIRST}</i>\n\n2\n00:00:04,000 --> 00:00:06,000\n{\\an8}Raj Patel: ${SECOND}\n`,
  Otter: `Zoë Brandt  0:01\n${FIRST}\n\nRaj Patel  0:04\n${SECOND}\n\nTranscribed by https://otter.ai\n`,
  'Name: text': `Zoë Brandt: ${FIRST}\nRaj Patel: ${SECOND}\n`,
  'timed Markdown': `[00:00:01] **Zoë Brandt:** ${FIRST}\n\n**Raj Patel** (00:04): ${SECOND}\n`,
  email: `From: Zoë Brandt <zoe@example.com>\nTo: raj@example.com\nSubject: Re: Lease\nContent-Type: text/plain; charset=utf-8\n\n${FIRST}\n\n-- \nZoë, founder\n\nOn Mon, 2 Mar 2026 at 09:14, Raj Patel <\nraj@example.com> wrote:\n\n> ${SECOND}\n`,
};

export const CHATS = {
  ChatGPT: json([chatGptConversation()]),
  Claude: json([
    {
      uuid: 'chat-2',
      chat_messages: [
        { sender: 'human', text: FIRST, content: [] },
        {
          sender: 'assistant',
          text: `Hmm. ${SECOND}`,
          content: [
            { type: 'thinking', thinking: 'Hmm.' },
            { type: 'text', text: SECOND },
          ],
        },
      ],
    },
  ]),
  'Claude Code': [
    JSON.stringify({ type: 'summary', summary: 'The lease' }),
    claudeCodeLine('user', 'Caveat: a command ran.', { isMeta: true }),
    claudeCodeLine('user', `${FIRST}\n<system-reminder>The list is empty.</system-reminder>`),
    claudeCodeLine('assistant', [{ type: 'tool_use', name: 'Read', input: {} }]),
    claudeCodeLine('user', [{ type: 'tool_result', content: 'lease.txt' }]),
    claudeCodeLine('user', 'A task for a subagent.', { isSidechain: true }),
    claudeCodeLine('assistant', [{ type: 'text', text: SECOND }]),
  ].join('\n'),
  OpenAI: json([
    { role: 'developer', content: 'Be brief.' },
    { role: 'user', content: [{ type: 'input_text', text: FIRST }, { type: 'image_url' }] },
    { role: 'assistant', content: null, tool_calls: [{ id: 'call-1' }] },
    { role: 'tool', content: 'Ten results.' },
    { role: 'assistant', content: SECOND },
  ]),
  Anthropic: json({
    system: 'Be brief.',
    messages: [
      { role: 'user', content: FIRST },
      { role: 'assistant', content: [{ type: 'text', text: SECOND }] },
    ],
  }),
  'pasted chat': `System: Be brief.\nRules: none.\nUser: ${FIRST}\nTool: Ten results.\nAssistant: ${SECOND}\n`,
};
