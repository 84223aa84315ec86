import type { DateOrder } from './time.js';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const MONTH_NAME =
  /\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)\b/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\.?,? /i;
const MIDNIGHT = /[T ](?:0?0:00(?::00(?:\.0+)?)?(?:Z|\+00:?00)?|12:00(?::00)? ?AM)$/i;
const YEAR_FIRST = /^(\d{4})([-/.]?)(\d\d?)\2(\d\d?)$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const BESIDE_A_MONTH = /^[ .,/-]*(\d\d?)(?:st|nd|rd|th)?[ .,/-]+(\d{4}|\d\d)$/i;
const LONGEST_DATE = 40;
/** Spreadsheets count days from the end of 1899. These are the years 2000 to 2079. */
const SERIAL = { first: 36_526, last: 65_745, unixEpoch: 25_569 };

function isoDay(year = '', month = '', day = ''): string | undefined {
  const iso = `${year.padStart(4, '20')}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  return new Date(iso).toJSON()?.startsWith(iso) ? iso : undefined;
}

const bare = (cell: string): string =>
  cell.length > LONGEST_DATE ? '' : cell.replace(WEEKDAY, '').replace(MIDNIGHT, '');

export const isNumericDate = (cell: string): boolean => YEAR_LAST.test(bare(cell));

/**
 * Gives the day that a cell of a date column names, as 2026-03-20. Whether 3/4/26 is in March is told from the
 * table's other dates, or else from `order`. Where neither tells, there is no answer, and the cell stays as it was written.
 */
export function dayReader(cells: string[], order?: DateOrder): (cell: string) => string | undefined {
  const numeric = cells.map((cell) => YEAR_LAST.exec(bare(cell)));
  const dayFirst = numeric.some((date) => Number(date?.[1]) > 12);
  const monthFirst = numeric.some((date) => Number(date?.[3]) > 12);

  return (cell) => {
    const text = bare(cell);
    if (/^\d{5}$/.test(text) && Number(text) >= SERIAL.first && Number(text) <= SERIAL.last)
      return new Date((Number(text) - SERIAL.unixEpoch) * 86_400_000).toISOString().slice(0, 10);
    const sorted = YEAR_FIRST.exec(text);
    if (sorted && text.length >= 8) return isoDay(sorted[1], sorted[3], sorted[4]);

    const [, first, separator, second, year] = YEAR_LAST.exec(text) ?? [];
    if (year) {
      const [asDayFirst, asMonthFirst] = [isoDay(year, second, first), isoDay(year, first, second)];
      if (!asDayFirst || !asMonthFirst || asDayFirst === asMonthFirst) return asDayFirst ?? asMonthFirst;
      if (dayFirst !== monthFirst) return dayFirst ? asDayFirst : asMonthFirst;
      if (order && !monthFirst && separator !== '.') return order === 'day_first' ? asDayFirst : asMonthFirst;
      return separator === '.' && !monthFirst ? asDayFirst : undefined;
    }
    const name = MONTH_NAME.exec(text)?.[0];
    const rest = name && BESIDE_A_MONTH.exec(text.replace(name, ' '));
    if (!rest) return undefined;
    return isoDay(rest[2], String(MONTHS.indexOf(name.slice(0, 3).toLowerCase()) + 1), rest[1]);
  };
}
