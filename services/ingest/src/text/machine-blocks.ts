import { CONTEXT_NOTICE, CONTEXT_TAG } from '#contracts';

/** Elements in which agents and their tools put text that nobody said. */
const TAGS = [
  CONTEXT_TAG,
  'system-reminder',
  'system_reminder',
  'environment_context',
  'think',
  'thinking',
  'antthinking',
  'function_calls',
  'function_results',
  'tool_call',
  'tool_use',
  'tool-use',
  'tool_result',
  'tool_response',
  'bash-input',
  'bash-stdout',
  'bash-stderr',
  'command-name',
  'command-message',
  'command-args',
  'command-contents',
  'teammate-message',
  'user_instructions',
  'local-command-caveat',
  'local-command-stdout',
  'local-command-stderr',
  'ide_opened_file',
  'ide_selection',
  'task-notification',
  'user-prompt-submit-hook',
];
const OPENING = `<(${TAGS.join('|')})(?![\\w-])([^<>]{0,500}>)?`;
const NEXT_CHAT_TURN = '^(?:user|human|assistant):';
/** A line of a context block whose tags were stripped on the way. */
const RECALLED_LINE = new RegExp(
  String.raw`${CONTEXT_NOTICE}|(?:[-*] )?\[\d{4}-\d\d-\d\d(?: \| [^|\]\n]{1,400}?){3,7}\] .*`,
);

function search(text: string, pattern: string, from: number): RegExpExecArray | null {
  const expression = new RegExp(pattern, 'gim');
  expression.lastIndex = from;
  return expression.exec(text);
}

/** The stretches of `text` outside recalled memory, reminders, thinking and tool output. */
export function* outsideMachineBlocks(text: string): Generator<string> {
  const opening = new RegExp(OPENING, 'gi');
  // Remembering a failed search for a closing tag keeps the whole pass linear.
  const neverClosed = new Set<string>();
  let kept = 0;
  // Most texts have no tag at all, which a plain search finds out far sooner than the pattern.
  opening.lastIndex = text.includes('<') ? 0 : text.length;

  for (let open = opening.exec(text); open; open = opening.exec(text)) {
    const tag = (open[1] ?? '').toLowerCase();
    const before = text[open.index - 1] ?? '\n';
    let end = opening.lastIndex;
    if (before === '`' && text[end] === '`') continue;

    if (!open[2]?.endsWith('/>')) {
      const close = neverClosed.has(tag) ? null : search(text, `</${tag}\\s{0,20}>`, end);
      if (close) {
        end = close.index + close[0].length;
      } else {
        neverClosed.add(tag);
        const isOnlyMentioned = before !== '\n' && tag !== CONTEXT_TAG && !tag.startsWith('system');
        if (isOnlyMentioned) continue;
        end = search(text, NEXT_CHAT_TURN, end)?.index ?? text.length;
      }
    }
    yield* text.slice(kept, open.index).split(RECALLED_LINE);
    kept = opening.lastIndex = end;
  }
  yield* text.slice(kept).split(RECALLED_LINE);
}

export const withoutMachineBlocks = (text: string): string => [...outsideMachineBlocks(text)].join('\n\n');
