import type { Memory } from '#client';

export interface Printing {
  json?: boolean;
}

// eslint-disable-next-line no-control-regex -- it removes them
const COLOURS = /\u001b\[[\d;]*m/g;
/** Control characters, and those that reorder what follows them. */
const CONTROLS = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Text that cannot steer a terminal. The words inside an escape sequence stay, so that a reviewer sees them. */
export const plain = (text: string): string =>
  text.replace(COLOURS, '').replace(/\r\n?/g, '\n').replace(CONTROLS, '');

/** The same JSON, with the controls that JSON allows in a string written as escapes. */
export const inertJson = (json: string): string =>
  json.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);

export const say = (text = ''): void => console.log(plain(text));

export function print({ json }: Printing, answer: unknown, text: string): void {
  if (json) console.log(inertJson(JSON.stringify(answer, null, 2)));
  else if (text) say(text);
}

/** Marks every line of a stored text, so that none can pass for the command's own output. */
export const quoted = (text: string): string => plain(text).replace(/^/gm, '  | ');

export const count = (number: number, one: string, many = `${one}s`): string =>
  `${number} ${number === 1 ? one : many}`;

export const joined = (...parts: (string | false | null | undefined)[]): string =>
  parts.filter(Boolean).join(' · ');

export function table(rows: string[][]): string {
  const cells = rows.map((row) => row.map((cell) => plain(cell).replace(/\s+/g, ' ')));
  const widths = cells[0]?.map((_, column) =>
    cells.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  const lineOf = (row: string[]) => row.map((cell, column) => cell.padEnd(widths?.[column] ?? 0)).join('  ');
  return cells.map((row) => lineOf(row).trimEnd()).join('\n');
}

export const describeDue = (due_at: string): string =>
  `${Date.parse(due_at) <= Date.now() ? 'OVERDUE since' : 'due'} ${due_at.slice(0, 10)}`;

export function describeMemory(memory: Memory): string {
  const about = joined(
    memory.type,
    memory.scope,
    memory.occurred_at.slice(0, 10),
    memory.valid_until && `held until ${memory.valid_until.slice(0, 10)}`,
    memory.completed_at ? 'done' : memory.is_current && memory.due_at && describeDue(memory.due_at),
    memory.expires_at && `expires ${memory.expires_at.slice(0, 10)}`,
    memory.conflicts.length > 0 && 'in conflict',
    memory.flags.length > 0 && `flagged ${memory.flags.join(', ')}`,
    memory.id,
  );
  return `${about}\n${quoted(memory.content)}`;
}
