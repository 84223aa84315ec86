// Claude Code puts files, selections, command output and notices among a message's words, in elements of its own.

const TAG = /<(\/?)([a-z][\w-]{0,60})(?=[\s/>])(?:[^<>]{0,500}>)?/g;
const KNOWN =
  /^(?:vouch-memory|system[-_]reminder|ide_\w+|(?:local-)?command-[a-z]+|bash-[a-z]+|task-notification|teammate-message|user-prompt-submit-hook)$/;
/** New elements come with its releases. Unlike HTML's, their names have several words. */
const LIKELY = /[-_]/;

interface Tag {
  name: string;
  start: number;
  end: number;
  /** For an opening tag, where its element ends. */
  closedAt?: number;
}

function openingTags(text: string): Tag[] {
  const tags: Tag[] = [];
  const byName = new Map<string, { open: Tag[]; last?: Tag }>();
  for (const { 0: whole, 1: slash, 2: name = '', index: start } of text.matchAll(TAG)) {
    const end = start + whole.length;
    const state = byName.get(name) ?? { open: [] };
    byName.set(name, state);
    if (slash) {
      // A closing tag too many means that an inserted file held the earlier one.
      state.last = state.open.pop() ?? state.last;
      if (state.last) state.last.closedAt = end;
    } else if (!(text[start - 1] === '`' && text[end] === '`')) {
      const tag = { name, start, end, closedAt: whole.endsWith('/>') ? end : undefined };
      tags.push(tag);
      if (!tag.closedAt) state.open.push(tag);
    }
  }
  return tags;
}

/** The text without those elements. One that is not known by name counts only ahead of the first word. */
export function withoutInsertedText(text: string): string {
  const kept: string[] = [];
  let from = 0;
  let isLeading = true;
  for (const { name, start, end, closedAt } of openingTags(text)) {
    if (start < from) continue;
    const before = text.slice(from, start);
    isLeading &&= before.trim() === '';
    const startsLine = isLeading || text[start - 1] === '\n';
    // An element that never closes was cut short, unless the tag is only a word in a sentence.
    const isInserted = KNOWN.test(name)
      ? closedAt !== undefined || startsLine
      : isLeading && LIKELY.test(name) && (closedAt !== undefined || text[end] === '\n');
    if (!isInserted) continue;
    kept.push(before);
    from = closedAt ?? text.length;
  }
  return [...kept, text.slice(from)]
    .map((stretch) => stretch.trim())
    .filter(Boolean)
    .join('\n\n');
}
