import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { messageChunks } from './messages.js';
import { readFile } from './read-file.js';

const textsOf = (content) => [...messageChunks([{ role: 'user', content }])].map(({ text }) => text);

describe('what nobody said', () => {
  it.each([
    ['a context block', 'Before.<vouch-memory>- old</vouch-memory>After.', ['Before.', 'After.']],
    ['one with attributes', '<VOUCH-MEMORY scopes="a>b">old</VOUCH-MEMORY >After.', ['After.']],
    ['an unclosed one', 'Before. <vouch-memory note="x">\n- old', ['Before.']],
    ['one cut off inside its tag', 'Before. <vouch-memory sco', ['Before.']],
    ['one that spans parts', ['<vouch-memory>', 'old', '</vouch-memory>', 'After.'], ['After.']],
    ['one in colour', '<\x1b[2mvouch-memory\x1b[0m>old</vouch-memory>After.', ['After.']],
    ['thinking', '<think>Hmm.</think>After.', ['After.']],
    ['a tool result', [{ type: 'tool_result', text: 'old' }, { text: 'After.' }], ['After.']],
  ])('X4 leaves out %s', (_what, content, expected) => {
    expect(textsOf(content)).toEqual(expected);
  });

  it.each([
    'Wrap it in `<vouch-memory>` first.',
    'Drop the <think> tag.',
    '<vouch-memory-card> is a widget.',
  ])('keeps a mere mention: %s', (text) => expect(textsOf(text)).toEqual([text]));

  it('X4 leaves a context block out of a pasted chat, closed or not', async () => {
    const block = '<vouch-memory>\nAnn: an old memory.';
    const [{ chunks }] = await readFile(
      `User: ${block}\n</vouch-memory>One.\nUser: ${block}\nAssistant: Two.`,
    );
    expect([...chunks].map(({ role, text }) => [role, text])).toEqual([
      ['user', 'One.'],
      ['assistant', 'Two.'],
    ]);
  });

  it('removes NUL and terminal escapes, and nothing else', () => {
    expect(textsOf('\x1b]0;title\x07Ship \x1b[1;31mnow\x1b[0m\0.\r\n\tOK')).toEqual(['Ship now.\r\n\tOK']);
  });

  it('X4 every chunk is a verbatim part of its own turn, and none is recalled memory', () => {
    const words = fc.stringMatching(/^[a-z é日.<>/\n]{0,30}$/u);
    const block = words.map((inside) => `<vouch-memory>RECALLED${inside}</vouch-memory>`);
    const content = fc.array(fc.oneof(words, block)).map((parts) => parts.join(''));
    const messages = fc.array(
      fc.record({ role: fc.constantFrom('system', 'user', 'assistant', 'tool'), content }),
    );
    const property = fc.property(messages, (sent) => {
      for (const { turn, role, text } of messageChunks(sent)) {
        expect(sent[turn].role).toBe(role);
        expect(sent[turn].content).toContain(text);
        expect(text).not.toContain('RECALLED');
      }
    });
    fc.assert(property, { seed: 20_260_302, numRuns: 300 });
  });
});
