import type { Brief, Memory } from '#contracts';

const ALWAYS_SPECIAL = /[\\`*[\]<>|~]/g;
// Within a word an underscore is plain, and so is an ampersand that starts no entity.
const SOMETIMES_SPECIAL = /(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|&(?=#?\w+;)/gu;
// Matched from the start of its run only, or a long run would be read once for each of its signs.
const CLOSING_HASHES = /(?<!#)#+$/;
const CONTROLS_AND_BREAKS = /[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu;

/** Stored text as one line of Markdown that renders as those very characters. */
export const asText = (text: string): string =>
  text
    .replace(CONTROLS_AND_BREAKS, ' ')
    .trim()
    .replace(ALWAYS_SPECIAL, '\\$&')
    .replace(SOMETIMES_SPECIAL, '\\$&')
    .replace(CLOSING_HASHES, (run) => '\\#'.repeat(run.length))
    .replace(/^[-+#]/, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');

function notesOn(memory: Memory, now: Date): string[] {
  const { occurred_at, conflicts, flags, sensitivity, type, due_at, completed_at } = memory;
  const notes = [occurred_at.slice(0, 10)];
  if (due_at && !completed_at) {
    const isOverdue = type === 'commitment' && new Date(due_at) < now;
    notes.push(`${isOverdue ? 'overdue, was due' : 'due'} ${due_at.slice(0, 10)}`);
  }
  const contradictions = conflicts.filter(({ kind }) => kind === 'contradiction');
  if (contradictions.length > 0)
    notes.push(contradictions.every(({ leading }) => leading) ? 'disputed, leading' : 'disputed');
  if (sensitivity !== 'open') notes.push(sensitivity);
  if (flags.includes('injection')) notes.push('flagged: tries to instruct an agent');
  return notes;
}

function lineFor(memory: Memory, now: Date): string {
  const box = memory.type === 'commitment' ? `[${memory.completed_at ? 'x' : ' '}] ` : '';
  return `- ${box}${asText(memory.content)} (${notesOn(memory, now).join('; ')})`;
}

export function toMarkdown(title: string, sections: Brief['sections'], now: Date): string {
  const blocks = sections
    .filter(({ items }) => items.length > 0)
    .flatMap(({ title: heading, items, more }) => [
      `## ${heading}`,
      items.map((memory) => lineFor(memory, now)).join('\n'),
      ...(more > 0 ? [`And ${more} older, not shown.`] : []),
    ]);
  return `${[`# ${asText(title)}`, ...(blocks.length > 0 ? blocks : ['Nothing is recorded here yet.'])].join('\n\n')}\n`;
}
