import { casual, type ParsedResult } from 'chrono-node/en';
import type { Versioned } from '#contracts';

type Worded = Pick<Versioned, 'content' | 'type' | 'occurred_at'>;

/** The parser would also take "a second", "now" and "for two weeks" for dates. */
const NAMES_A_DATE =
  /\d|day|tomorrow|tonight|week|month|year|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i;
const IS_A_LENGTH = /^for\b/i;
const DEADLINE_CUE =
  /\b(?:by|before|until|due(?: on)?|deadline(?: is|:)?|no later than)(?: the)?(?: end of)?(?: the)?(?: week of)? $/i;
const OTHER_CUE = /\b(?:every|each|since|from|about)(?: the)? $/i;
/** The parser reads the month first, and 02/04/2026 is as often the second of April. */
const READS_TWO_WAYS = /(?<![\d/.-])(0[1-9]|1[0-2])([-/.])(?!\1)(?:0[1-9]|1[0-2])\2\d\d/;
const END_OF_PERIOD = /\bend of (?:the )?(week|month|year)\b/gi;

/** A deadline lasts to the end of the day, week, month or year that it names, in UTC. */
function endOf({ start, end, text }: ParsedResult, before: string): Date {
  const named = end ?? start;
  const date = named.date();
  if (named.isCertain('hour')) return date;
  const [year, month, day] = [date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate()];
  const justBefore = (...next: [number, number, number]) => new Date(Date.UTC(...next) - 1);
  const period = /^(?:this|next) (week|month|year)$/i.exec(text)?.[1]?.toLowerCase();
  if (period === 'year') return justBefore(year + 1, 0, 1);
  if (period === 'week' || before.endsWith('week of '))
    return justBefore(year, month, day + 7 - ((date.getUTCDay() + 6) % 7));
  const isOneDay = named.isCertain('day') || named.isCertain('weekday') || /^(?:with)?in /i.test(text);
  return period === 'month' || !isOneDay ? justBefore(year, month + 1, 1) : justBefore(year, month, day + 1);
}

/** The deadline in a commitment's English wording: the date after "by" or "due", else the last one still ahead. */
export function dueDateIn({ content, type, occurred_at }: Worded): Date | null {
  if (type !== 'commitment') return null;
  const text = content
    .replace(END_OF_PERIOD, 'end of this $1')
    .replace(/\b(?:end of (?:the )?day|EOD)\b(?=[.,]|$)/g, 'today');
  const dates = casual
    .parse(text, { instant: occurred_at, timezone: 0 }, { forwardDate: true })
    .map((found) => ({ found, before: text.slice(Math.max(0, found.index - 40), found.index) }))
    .filter(
      ({ found, before }) =>
        NAMES_A_DATE.test(found.text) && !IS_A_LENGTH.test(found.text) && !OTHER_CUE.test(before),
    )
    .map(({ found, before }) => ({
      at: endOf(found, before),
      isUnclear: READS_TWO_WAYS.test(found.text),
      isCued: DEADLINE_CUE.test(before),
      // In "the March report", a month is a name.
      isName: /\b(?:the|our|their) $/i.test(before) && !/\d/.test(found.text),
    }))
    .filter(({ at }) => at.getUTCFullYear() >= 1 && at.getUTCFullYear() <= 9999);
  const due =
    dates.find(({ isCued }) => isCued) ?? dates.findLast(({ at, isName }) => !isName && at >= occurred_at);
  return due && !due.isUnclear ? due.at : null;
}

/** Such a due date follows a change of wording, while one that a writer set or cleared stays. */
export const isDueByWording = (memory: Worded & Pick<Versioned, 'due_at'>): boolean =>
  memory.due_at?.getTime() === dueDateIn(memory)?.getTime();
