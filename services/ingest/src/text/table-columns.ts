import { endsSentence } from './paragraph.js';

/** In each list, an earlier name wins over a later one. */
const NAMES = {
  task: [/^(?:(?:agreed|next|follow up) )?(?:action|task|to ?do|next step|follow up|commitment)s?(?: (?:item|point)s?)?(?: (?:name|title|description|required|agreed))?$/],
  topic: [/^(?:what|summary|title|activity|deliverable)$/, /^(?:description|item|subject|name)$/],
  owner: [/^(?:(?:action|task) )?(?:owners?|assignees?|assigned(?: to)?|(?:by )?whom?|dri)$/, /\bresponsib|^(?:lead|person|action by|accountable)$/],
  due: [/^(?:date )?due\b|\bdeadline$|^(?:by )?when$/, /^(?:(?:complete )?by|eta|target(?: completion)?(?: date)?|(?:end|finish) date|timeline|timescale)$/],
  status: [/^(?:(?:current|task|action) )?(?:status|state|progress)$/],
  done: [/^(?:done|complete|completed|finished|closed)(?: (?:at|on|date))?$|^date (?:completed|closed)$/],
  notes: [/^(?:note|comment|remark|detail|update)s?$/, /^description$/],
  decision: [/^decisions?(?: (?:made|taken))?$/],
  speaker: [/^speaker(?: name)?$/],
  speech: [/^(?:text|sentence|transcript|utterance|speech|dialogue|message)$/],
  date: [/^date$/],
  said: [/^(?:date ?time|date and time|date|time ?stamp)$/],
  start: [/^start(?: time)?$/],
  end: [/^end(?: time)?$/],
}; // prettier-ignore
const LONGEST_NAME = 60;

/** The index of each column whose meaning is known. */
export type Columns = Partial<Record<keyof typeof NAMES, number>>;

const wordsOf = (name: string): string =>
  name
    .slice(0, LONGEST_NAME)
    .replace(/\(.*\)/, '')
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/\P{L}+/gu, ' ')
    .trim()
    .toLowerCase();

export function columnsOf(header: string[]): Columns {
  const names = header.map(wordsOf);
  const columns: Columns = Object.fromEntries(
    Object.entries(NAMES).map(([meaning, patterns]) => [
      meaning,
      patterns.map((pattern) => names.findIndex((name) => pattern.test(name))).find((index) => index !== -1),
    ]),
  );
  const { task, topic, owner, due, date } = columns;
  // "Description" and the like head an action only beside both a person and a deadline.
  if (owner !== undefined && due !== undefined) columns.task ??= topic;
  if (owner === undefined && due === undefined) columns.task = undefined;
  // A plain date before the task is when it was noted, and after it when it is due.
  if (task !== undefined && date !== undefined && date > task) columns.due ??= date;
  return columns;
}

export const namesDates = (name: string): boolean =>
  /\b(?:date|created|modified|updated|opened|raised)\b/.test(wordsOf(name));

export const namesRowNumbers = (name: string): boolean =>
  name === '#' || /^(?:no|nr|(?:task |action )?id|ref)$/.test(wordsOf(name));

const isName = (cell: string): boolean =>
  cell.length <= LONGEST_NAME && /[\p{L}#%]/u.test(cell) && !/: |\d:\d\d/.test(cell);

export function looksLikeHeader(row: string[]): boolean {
  const filled = row.filter(Boolean);
  const isSentence = (cell: string) => endsSentence(cell) && cell.split(' ').length > 3;
  return filled.length >= 2 && filled.every((cell) => isName(cell) && !isSentence(cell));
}

/** Whisper's table, which has times and text and no more. */
export function headsSegments(header: string[], { start, end, speech } = columnsOf(header)): boolean {
  return header.filter(Boolean).length === 3 && ![start, end, speech].includes(undefined);
}

/** Whether the row heads a list of actions, decisions or speech. */
export function isKnownHeader(row: string[]): boolean {
  if (!looksLikeHeader(row)) return false;
  const { task, decision, speaker, speech } = columnsOf(row);
  return (
    task !== undefined ||
    decision !== undefined ||
    (speaker !== undefined && speech !== undefined) ||
    headsSegments(row)
  );
}
