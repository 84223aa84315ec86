// Whether 3/4/26 is in March or in April.
import { type DateOrder, momentOf } from './time.js';

const ORDERS: DateOrder[] = ['day_first', 'month_first'];
const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'];
const WEEKDAY =
  /\b(sun|mon|tue|wed|thu|fri|sat)(?:s|nes|rs?|ur)?(?:day)?\b[.,]{0,2} ?$|^,? \(?(sun|mon|tue|wed|thu|fri|sat)(?:s|nes|rs?|ur)?(?:day)?\b/i;
const NUMERIC = /(?<![\w/-])(\d\d?)([-/])(\d\d?)\2(?:(?:19|20)\d\d|\d\d)\b(?![-/]\d)/g;
const STAMP = /^,\s\d\d?:\d\d(?::\d\d)?(\s?[AP]M)?/;
const DEADLINE_CUE = /\b(?:by|due|due on|until|before|deadline):? $/i;
const AMERICAN_CLOCK = /^[^\n]{0,20}\d ?(?:[AP]M|[ECMP][SD]?T)\b/;

interface NumericDate {
  written: string;
  first: string;
  next: string;
  before: string;
  after: string;
}

function* numericDates(text: string): Generator<NumericDate> {
  for (const { 0: written, 1: first = '', 3: next = '', index } of text.matchAll(NUMERIC)) {
    const [one, other] = [Number(first), Number(next)];
    if (one === other || one * other === 0 || Math.min(one, other) > 12 || Math.max(one, other) > 31)
      continue;
    const end = index + written.length;
    yield {
      written,
      first,
      next,
      before: text.slice(Math.max(0, index - 12), index),
      after: text.slice(end, end + 30),
    };
  }
}

const isAmbiguous = ({ first, next }: NumericDate): boolean => Number(first) <= 12 && Number(next) <= 12;

function onlyOrder({ written }: NumericDate, fits: (day: Date) => boolean): DateOrder | undefined {
  const fitting = ORDERS.filter((order) => fits(momentOf(written, order)?.at ?? new Date(NaN)));
  return fitting.length === 1 ? fitting[0] : undefined;
}

function byWeekday(date: NumericDate): DateOrder | undefined {
  const name = (WEEKDAY.exec(date.before)?.[1] ?? WEEKDAY.exec(date.after)?.[2])?.toLowerCase();
  return name ? onlyOrder(date, (day) => WEEKDAYS[day.getUTCDay()] === name) : undefined;
}

/** Apps write 3/4/26, 9:02 AM in the United States, and 04/03/2026, 09:02 where the day comes first. */
function byStamp({ first, next, after }: NumericDate): DateOrder | undefined {
  const [clock, half] = STAMP.exec(after) ?? [];
  if (half) return first.startsWith('0') ? undefined : 'month_first';
  return clock && first.length === 2 && next.length === 2 ? 'day_first' : undefined;
}

/** The order that a text shows: by a day past the twelfth, a weekday, the day that it is `named` for, or its stamps. */
export function shownOrder(text: string, named?: Date): DateOrder | undefined {
  let [hinted, usual]: (DateOrder | undefined)[] = [];
  let isFirst = true;
  for (const date of numericDates(text)) {
    if (!isAmbiguous(date)) return Number(date.first) > 12 ? 'day_first' : 'month_first';
    if (isFirst && named)
      hinted = onlyOrder(date, (day) => day.toJSON()?.slice(0, 10) === named.toJSON().slice(0, 10));
    hinted ??= byWeekday(date);
    usual ??= byStamp(date);
    isFirst = false;
  }
  return hinted ?? usual;
}

/** For a text that shows no order. Either reading of its own date is nearer the truth than the day of sending. */
export function guessedOrder(text: string): { order: DateOrder; example: string } | undefined {
  for (const date of numericDates(text)) {
    if (!isAmbiguous(date)) continue;
    const isAmerican = date.first.length === 1 || AMERICAN_CLOCK.test(date.after);
    return { order: isAmerican ? 'month_first' : 'day_first', example: date.written };
  }
  return undefined;
}

export const unclearDate = ({ order, example }: { order: DateOrder; example: string }): string =>
  `Nothing in the file shows whether ${example} has its day or its month first. If it dates the text, it is read ` +
  `${order.replace('_', ' ')}. Check the proposals' dates, or send the file again with \`date_order\`.`;

/** A sentence is quoted as it is, so its due date is worked out later, without the file's order. */
export function unsettledDeadlines(text: string, order?: DateOrder): string[] {
  for (const date of numericDates(text)) {
    const isReadRightly = order === 'month_first' && Math.min(date.first.length, date.next.length) === 1;
    if (isAmbiguous(date) && !isReadRightly && DEADLINE_CUE.test(date.before))
      return [
        `A deadline such as ${date.written} in a sentence can be read in two ways. Check its due date in review.`,
      ];
  }
  return [];
}
