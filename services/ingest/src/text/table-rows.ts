// A row means nothing without its header, so each is written out as one sentence from its own cells.
import { withoutControls } from './controls.js';
import { endsSentence } from './paragraph.js';
import type { Reading } from './reading.js';
import {
  type Columns,
  columnsOf,
  headsSegments,
  isKnownHeader,
  looksLikeHeader,
  namesDates,
  namesRowNumbers,
} from './table-columns.js';
import { dayReader, isNumericDate } from './table-dates.js';
import { momentOf } from './time.js';

const NOTHING = /^(?:[-–—?]*|n\/?a|tb[acd]|none|unassigned)$/i;
const FINISHED =
  /^[^\p{L}\d]{0,6}(?:done|completed?|closed|finished|resolved|cancell?ed|dropped|won['’]?t (?:do|fix))(?:\P{L}*$| ?[(:,–-]| on )|^(?:[✅✔✓☑]\ufe0f?|\[x\]|100 ?%)$/iu;
const TICKED = /^(?:y|yes|true|x|1|\d{1,4}[-/.]\w{1,3}[-/.]\d.*)$/i;
const TICKED_TASK = /^(?:- )?(?:\[x\]|[✅✔✓☑])/i;
const UNFINISHED = /^\P{L}*(?:open|new|to ?do|pending|not started|in progress|ongoing|no?|false)?$/iu;
const ABOUT_THE_SOURCE = /^(?:meeting )?date(?: (?:and|&) time)?:?$/i;
/** Extraction takes what is listed under this heading for commitments, however tersely it is worded. */
const ACTIONS_HEADING = 'Action items';
const SLASHED = /^\d\d?\/\d\d?\/\d{2,4}(?:,? \d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?)?$/;
const LATEST_HEADER = 20;

/** Keeps the breaks between a cell's paragraphs. */
export const tidyCell = (cell: string): string =>
  withoutControls(cell)
    .replace(/\s+/g, (gap) => (gap.includes('\n') ? '\n' : ' '))
    .trim();

const oneLine = (cell: string): string => cell.replaceAll('\n', ' ');
const isProse = (cell: string): boolean =>
  (endsSentence(cell) || cell.includes('\n')) && cell.split(' ', 4).length > 3;

const asSentence = (text: string): string => (endsSentence(text) ? text : `${text}.`);
const withoutStop = (text: string): string => text.replace(/\.$/, '');
const inBrackets = (details: string[]): string => (details.length > 0 ? ` (${details.join(', ')})` : '');
const filledIn = (row: string[]): string[] => row.filter(Boolean);

function cellAt(row: string[], index: number | undefined): string {
  const cell = oneLine(row[index ?? -1] ?? '');
  return NOTHING.test(cell) ? '' : cell;
}

function isFinished(row: string[], { task, status, done }: Columns): boolean {
  const tick = cellAt(row, done);
  const isTicked = TICKED.test(tick) || FINISHED.test(tick) || TICKED_TASK.test(cellAt(row, task));
  return isTicked || FINISHED.test(cellAt(row, status));
}

function assignment(task: string, owner: string): string {
  if (!owner) return `Action: ${task}`;
  const subject = /^(\S+(?: \S+)?) (?:to|will) /.exec(task)?.[1];
  if (subject && owner.includes(subject)) return task;
  if (/^(?:\p{Lu}\p{L}* ){1,2}will /u.test(task)) return `${task} (${owner})`;
  const deed = task.replace(/^(?:to|will) /i, '').replace(/^\p{Lu}(?=\p{Ll}+\b)/u, (it) => it.toLowerCase());
  return `${owner} to ${deed}`;
}

/** As a chat app puts it before a name. */
function stampOf(cell: string): string {
  const { at, utcOffset = 0 } = momentOf(cell) ?? {};
  if (!at) return SLASHED.test(cell) ? `[${cell}${cell.includes(':') ? '' : ' 00:00'}] ` : '';
  const clock = (minutes: number, from = 0) => new Date(from + 60_000 * minutes).toISOString();
  const zone = (utcOffset < 0 ? '-' : '+') + clock(Math.abs(utcOffset)).slice(11, 16);
  return `[${clock(utcOffset, at.getTime()).slice(0, 19)}${zone}] `;
}

/** Undefined for an action that is finished. */
function sentenceOf(row: string[], header: string[], columns: Columns): string | undefined {
  const { task, owner, due, status, done, notes, decision, speaker, speech } = columns;
  const at = (index: number | undefined) => withoutStop(cellAt(row, index));
  const others = (isUsed: (index: number, name: string) => boolean, link = ' ') =>
    row.flatMap((cell, index) => {
      const name = header[index]?.replace(/:$/, '') ?? '';
      if (!cell || isUsed(index, name) || namesRowNumbers(name)) return [];
      return name ? name + link + withoutStop(oneLine(cell)) : withoutStop(oneLine(cell));
    });

  if (speaker !== undefined && speech !== undefined)
    return [at(speaker) && stampOf(at(columns.said)) + cellAt(row, speaker), row[speech]]
      .filter(Boolean)
      .join(': ');
  // Whisper's segments break in mid-sentence. Written as it prints them, they are joined again.
  if (headsSegments(header, columns)) return `[0:00 --> 0:00] ${cellAt(row, speech)}`;

  const filled = filledIn(row);
  // A subheading, or a note below the table.
  if (filled.length === 1 && !at(decision) && !TICKED_TASK.test(at(task))) return filled[0];

  const decided = at(decision) && `Decision: ${at(decision)}`;
  if (at(task)) {
    if (isFinished(row, columns)) return decided ? asSentence(decided) : undefined;
    const details = others(
      (index, name) =>
        [task, owner, due, notes, decision].includes(index) ||
        !at(index) ||
        ([status, done].includes(index) && UNFINISHED.test(at(index))) ||
        // The day on which a row was written would be taken for its deadline.
        namesDates(name),
    );
    const action = assignment(at(task).replace(/^(?:- )?\[ \] /, ''), at(owner));
    const sentence = asSentence(action + (at(due) && `, due ${at(due)}`) + inBrackets(details));
    const note = notes === task ? '' : cellAt(row, notes);
    const item = `- ${filledIn([sentence, note && asSentence(note)]).join(' ')}`;
    return filledIn([decided && asSentence(decided), item]).join('\n\n');
  }
  if (decided) return asSentence(decided + inBrackets(others((index) => index === decision || !at(index))));

  if (filled.length === 2 && ABOUT_THE_SOURCE.test(filled[0] ?? '')) return `Date: ${filled[1]}`;
  // Minutes are often laid out as a table. What is written there in sentences stands on its own.
  const prose = row.filter(isProse).flatMap((cell) => cell.split('\n'));
  const first = row.findIndex(
    (cell, index) => cell && !isProse(cell) && !namesRowNumbers(header[index] ?? ''),
  );
  const facts = others((index) => index === first || isProse(row[index] ?? ''), ' is ');
  const subject = oneLine(`${header[first] ?? ''} ${row[first] ?? ''}`).trim();
  const lead = facts.length > 0 ? asSentence(`For ${subject}, ${facts.join(', ')}`) : subject;
  return filledIn([lead, ...prose]).join('\n\n');
}

/** A form has its labels down the side. Markdown makes a header of its first line. */
const isForm = (header: string[]): boolean =>
  header.length === 2 &&
  (!looksLikeHeader(header) || (ABOUT_THE_SOURCE.test(header[0] ?? '') && /\d/.test(header[1] ?? '')));

/** The rows under a header, a paragraph each. What is left out goes to `margins`, as it can still mark the source. */
export function tableText(names: string[], rows: string[][], reading: Reading): string {
  if (!names.some(Boolean)) return sheetText(rows, reading);
  const header = names.map(oneLine);
  const columns = columnsOf(header);
  const holdsDates = header.map((name, index) => index === columns.due || namesDates(name));
  const dayOf = dayReader(
    rows.flatMap((row) => row.filter((cell, at) => holdsDates[at] && isNumericDate(cell))),
    reading.dateOrder,
  );
  const heading = filledIn(header).join('\n');
  if (isForm(header) || rows.length === 0) return plainRows([header, ...rows]);

  const isAction = (text = '') => columns.task !== undefined && text.startsWith('- ');
  reading.margins.push(heading);
  return rows
    .filter((row) => row.some(Boolean) && filledIn(row).map(oneLine).join('\n') !== heading)
    .flatMap((row) => {
      const dated = row.map((cell, index) => (holdsDates[index] ? (dayOf(cell) ?? cell) : cell));
      const sentence = sentenceOf(dated, header, columns);
      if (sentence === undefined || columns.decision !== undefined)
        reading.margins.push(filledIn(row).join('\n'));
      return sentence ? sentence.split('\n\n') : [];
    })
    .flatMap((text, index, all) =>
      isAction(text) && !isAction(all[index - 1]) ? [ACTIONS_HEADING, text] : text,
    )
    .join('\n\n');
}

function plainRows(rows: string[][]): string {
  const lineOf = ([first = '', ...rest]: string[]) =>
    ABOUT_THE_SOURCE.test(first) && rest.length === 1 ? `Date: ${rest[0]}` : [first, ...rest].join(', ');
  return filledIn(rows.map((row) => lineOf(filledIn(row)))).join('\n\n');
}

/** The header of rows that do not mark one, below any title. -1 when there is none. */
export function headerIndex(rows: string[][]): number {
  const top = rows.slice(0, LATEST_HEADER);
  const known = top.findIndex(isKnownHeader);
  if (known !== -1) return known;
  const widest = Math.max(...top.map((row) => filledIn(row).length));
  const first = top.findIndex((row) => filledIn(row).length > widest * 0.7);
  return looksLikeHeader(top[first] ?? []) ? first : -1;
}

/** A sheet can have a title above its header, and further lists below the first. */
export function sheetText(cells: string[][], reading: Reading): string {
  const rows = cells.map((row) => row.map(tidyCell)).filter((row) => row.some(Boolean));
  const first = headerIndex(rows);
  const starts = rows.flatMap((row, index) =>
    index === first || (index > first && isKnownHeader(row)) ? index : [],
  );
  const tables = starts.map((start, index) =>
    tableText(rows[start] ?? [], rows.slice(start + 1, starts[index + 1]), reading),
  );
  return filledIn([plainRows(rows.slice(0, starts[0])), ...tables]).join('\n\n');
}
